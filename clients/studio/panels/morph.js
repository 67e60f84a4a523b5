/** Panels are built afresh from each answer, and then only the differences reach the page, so that
 * focus, scrolling, a half-made click and what has been typed all outlast it. */

const HANDLERS = /** @type {const} */ ([
  "onclick",
  "onchange",
  "oninput",
  "onsubmit",
  "ontoggle",
  "onpointerdown",
]);

/** @typedef {Node | string | false | null | undefined | 0} Part */

/** @param {Part[]} parts @returns {(Node | string)[]} */
export const present = (parts) => parts.flatMap((part) => part || []);

/** @param {Element} target @param {Part[]} parts */
export function render(target, ...parts) {
  const wanted = document.createElement("div");
  wanted.append(...present(parts));
  morphChildren(target, wanted);
}

/** @param {Node} node */
const kindOf = (node) =>
  node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key")}` : "text";

/** @param {Element} target @param {Element} wanted */
function morphChildren(target, wanted) {
  const fresh = [...wanted.childNodes];
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of target.childNodes)
    spare.set(kindOf(node), [...(spare.get(kindOf(node)) ?? []), node]);
  const kept = fresh.map((node) => spare.get(kindOf(node))?.shift());
  for (const node of [...spare.values()].flat()) node.remove();
  fresh.forEach((node, at) => {
    const [old, there] = [kept[at], target.childNodes[at] ?? null];
    if (old !== there) target.insertBefore(old ?? node, there);
    if (old) morph(old, node);
  });
}

/** @param {any} old @param {any} fresh */
function morph(old, fresh) {
  if (!(old instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const [target, value] = [/** @type {any} */ (old), fresh.value];
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const wanted = fresh.getAttribute(name);
    if (name === "open" || wanted === old.getAttribute(name)) continue;
    // The page's policy forbids style as an attribute.
    if (name === "style") target.style.cssText = fresh.style.cssText;
    else if (wanted === null) old.removeAttribute(name);
    else old.setAttribute(name, wanted);
  }
  for (const name of HANDLERS) target[name] = fresh[name];
  morphChildren(old, fresh);
  const isBeingTyped = old === document.activeElement && old.matches("input:not([type=range])");
  if (old.matches("input, select") && !isBeingTyped && target.value !== value) target.value = value;
}
