-- For wrk: the cube from ever-changing angles. Made in advance, so that wrk is not the limit.
local requests, turn = {}, 0

function init()
    for i = 1, 50000 do
        requests[i] = wrk.format("GET", string.format("/cube.svg?theta=%.5f", i / 8000))
    end
end

function request()
    turn = turn % #requests + 1
    return requests[turn]
end
