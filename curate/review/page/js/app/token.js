// The page shows the server a pass, and never the token itself. The reason is in token.go.

const token = takeToken();

/** @type {Promise<string> | null} */
let pass = null;

/**
 * Moves the token out of the address, where a picture of the screen would show it. The tab keeps it for a reload, and
 * the browser for a link that opens in a new tab. Both stores belong to this port alone.
 */
function takeToken() {
  const given = new URLSearchParams(location.search).get("token");
  try {
    if (given) localStorage.setItem("token", given);
    const known = given ?? sessionStorage.getItem("token") ?? localStorage.getItem("token") ?? "";
    if (known) sessionStorage.setItem("token", known);
    history.replaceState(null, "", location.pathname + location.hash);
    return known;
  } catch {
    return given ?? ""; // storage is blocked, so the address has to keep it
  }
}

async function makePass() {
  if (!token) return "";
  const nonce = await (await fetch("nonce")).arrayBuffer();
  const secret = new TextEncoder().encode(token);
  const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const signature = new Uint8Array(await crypto.subtle.sign("HMAC", key, nonce));
  return [...signature].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Fetches with the pass. If that fails, the server may have restarted, so it tries once more with a new pass.
 * @param {string} path
 * @param {RequestInit} request
 */
export async function fetchWithPass(path, request) {
  const send = async () => {
    pass ??= makePass().catch((error) => {
      pass = null;
      throw error;
    });
    return fetch(path, { ...request, headers: { ...request.headers, Authorization: `Bearer ${await pass}` } });
  };
  const response = await send();
  if (response.status !== 401) return response;
  pass = null;
  return send();
}
