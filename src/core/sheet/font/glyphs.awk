# Makes the table of glyphs.h from Hershey's simplex Roman, his simplex Greek, and glyphs.txt.
#
# A line of a .jhf file has eight columns of numbers, and then pairs of characters that count from
# R: the left and right side, and the points, with y down and the baseline at 9. " R" lifts the pen.

function value(line, column) {
    return code[substr(line, column, 1)] - code["R"]
}

# Glyphs are kept as glyphs.txt spells strokes, under the name that it copies them by.
function read_hershey(name, line,    left, column, points) {
    left = value(line, 9)
    advance[name] = value(line, 10) - left
    for (column = 11; column < length(line); column += 2) {
        if (substr(line, column, 2) == " R")
            points = points " /"
        else
            points = points " " (value(line, column) - left) "," (9 - value(line, column + 1))
    }
    strokes[name] = points
}

function copy(request,    field, fields, word, words, i, point, points) {
    fields = split(request, field, ":")
    if (!(field[1] in strokes)) {
        print "glyphs.txt: there is no glyph " field[1] " to copy" >"/dev/stderr"
        exit 1
    }
    if (fields < 4)
        field[4] = 1
    if (fields < 5)
        field[5] = field[4]
    words = split(strokes[field[1]], word, " ")
    for (i = 1; i <= words; i++) {
        if (split(word[i], point, ",") == 2)
            word[i] = (point[1] * field[4] + field[2]) "," (point[2] * field[5] + field[3])
        points = points " " word[i]
    }
    return " /" points " /"
}

function in_steps(units) {
    return int(2 * units + (units < 0 ? -0.5 : 0.5))
}

# A glyph that is defined again keeps its place in the table.
function enlist(name, constant) {
    if (name in constants)
        return
    constants[name] = constant
    names[++glyph_count] = name
}

function emit(name,    word, words, i, point, points, count, starts) {
    words = split(strokes[name], word, " ")
    starts = 1
    for (i = 1; i <= words; i++) {
        if (split(word[i], point, ",") == 2) {
            points = points "{" in_steps(point[1]) "," in_steps(point[2]) "," starts "},"
            count++
        }
        starts = word[i] == "/"
    }
    glyphs = glyphs sprintf("{%s,%d,%d,%d},\n", constants[name], total, count, in_steps(advance[name]))
    total += count
    print points
}

BEGIN {
    for (i = 32; i < 128; i++)
        code[sprintf("%c", i)] = i
    print "#include \"core/sheet/font/glyphs.h\""
    print "const wf_glyph_point wf_glyph_points[] = {"
}

FNR == 1 { file++ }

file == 1 {
    name = FNR == 1 ? "space" : FNR < 96 ? sprintf("%c", FNR + 31) : "ring"
    read_hershey(name, $0)
    if (FNR < 96)
        enlist(name, FNR + 31)
}

# The alphabet stands where A to X and a to x do. Unicode's has a final sigma after rho.
file == 2 && FNR % 32 >= 2 && FNR % 32 < 26 && FNR > 32 {
    letter = FNR % 32 - 2
    name = sprintf("\\u%04X", (FNR < 64 ? 913 : 945) + letter + (letter > 16))
    read_hershey(name, $0)
    enlist(name, "U'" name "'")
}

file == 3 && NF > 0 && !/^#/ {
    advance[$1] = $2
    strokes[$1] = ""
    for (i = 3; i <= NF; i++)
        strokes[$1] = strokes[$1] ($i ~ /^@/ ? copy(substr($i, 2)) : " " $i)
    enlist($1, "U'" $1 "'")
}

END {
    for (place = 1; place <= glyph_count; place++)
        emit(names[place])
    print "};\nconst wf_glyph wf_glyphs[] = {\n" glyphs "};"
    print "const size_t wf_glyph_count = " glyph_count ";"
}
