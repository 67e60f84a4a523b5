/** The admin token, kept for as long as this tab is open. */

const KEY = "warhost-token";

/** Move a token from the link into storage, where it cannot be bookmarked or shared by accident. */
export function takeTokenFromLink() {
  // A token may hold "+", which a query string would read as a space.
  const token = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  if (token === null) return false;
  keepToken(token);
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

export const keptToken = () => sessionStorage.getItem(KEY);

/** @param {string} token */
export const keepToken = (token) => sessionStorage.setItem(KEY, token.trim());

export const forgetToken = () => sessionStorage.removeItem(KEY);
