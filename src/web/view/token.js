// Asks for the server's token, and takes it only once the server has.
import { urlTo } from "../server/request.js";
import { access, exchange, failedWith } from "../server/transport.js";
import { currentWork } from "../state/store.js";
import { element, setText } from "./dom.js";
import { explain } from "./messages.js";

const tokenDialog = element("token-dialog", HTMLDialogElement);
const tokenField = element("token", HTMLInputElement);

/** @type {Promise<boolean> | null} shared by all the requests that are waiting */
let tokenWanted = null;

function askForToken() {
  if (tokenWanted) return tokenWanted;
  // Without the header that a link cannot send, the description is a 401.
  element("openapi-link").hidden = true;
  element("guarded").hidden = false;
  setText(element("token-note"), "Ask whoever runs it. The page forgets the token when you leave.");
  tokenDialog.returnValue = "";
  tokenDialog.showModal();
  tokenWanted = new Promise((resolve) => {
    tokenDialog.onclose = () => {
      tokenWanted = null;
      tokenField.value = "";
      resolve(tokenDialog.returnValue === "accepted");
    };
  });
  return tokenWanted;
}

/** @param {string} token */
async function tryToken(token) {
  try {
    // No cache has this address, so the server itself must answer.
    const url = urlTo("/cube.json", { fields: "width", _: String(Math.random()) });
    await exchange(url, null, { signal: new AbortController().signal }, token);
    access.token = token;
    tokenDialog.close("accepted");
  } catch (error) {
    const wrong = failedWith(error, 401);
    setText(
      element("token-note"),
      wrong ? "That token was not accepted. Try again." : explain(error, currentWork()).text,
    );
    tokenField.select();
  }
}

/** @param {() => void} onToken */
export function watchToken(onToken) {
  access.ask = askForToken;
  tokenDialog.addEventListener("close", () => tokenDialog.returnValue && onToken());
  element("token-open").onclick = askForToken;
  element("token-cancel").onclick = () => tokenDialog.close();
  element("token-form").onsubmit = (event) => {
    event.preventDefault();
    tryToken(tokenField.value.trim());
  };
}
