// @ts-check
// Brings the page up to date with newly built elements. An element that is still wanted stays in the document, and so
// keeps its focus, caret, selected text and scroll position.

/** These attributes follow what the reader does, and not the data. */
const READERS_ATTRIBUTES = ['open', 'data-more'];

/** The handlers that `h` may set. They are properties, because a listener could not be replaced. */
const HANDLERS =
  /** @type {const} */ (['onclick', 'onchange', 'oninput', 'onsubmit', 'onkeydown', 'onblur', 'onpointerdown',
    'onpointermove', 'onpointerup', 'onpointercancel', 'onpointerleave']);

/** Siblings of one identity are paired in their order. `data-key` names a row that may move. @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return '';
  return `${node.tagName} ${node.getAttribute('data-key') ?? (node.id || node.classList[0])}`;
}

/** Moving a node would drop the focus or the selection in it. @param {Node} node */
function isInUse(node) {
  const selection = getSelection();
  return [document.activeElement, selection?.anchorNode, selection?.focusNode].some(used =>
    used && node.contains(used)
  );
}

/**
 * Of two rows that change places, one has to move, even if both are in use. What that drops is put back.
 * @type {(parent: Element, wanted: Node) => void}
 */
export function patch(parent, wanted) {
  const [focused, selection] = [document.activeElement, getSelection()];
  const {anchorNode, anchorOffset = 0, focusNode, focusOffset = 0, isCollapsed} = selection ?? {};
  patchChildren(parent, [wanted]);
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({preventScroll: true});
  const moved = selection?.anchorNode !== anchorNode || selection?.focusNode !== focusNode;
  if (moved && !isCollapsed && anchorNode?.isConnected && focusNode?.isConnected) {
    /** @type {(node: Node, offset: number) => number} */
    const within = (node, offset) => Math.min(offset, node instanceof Text ? node.length : node.childNodes.length);
    selection?.setBaseAndExtent(anchorNode, within(anchorNode, anchorOffset), focusNode,
      within(focusNode, focusOffset));
  }
}

/** @type {(parent: Element, wanted: Node[]) => void} */
function patchChildren(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of [...parent.childNodes].reverse()) {
    const key = identity(child);
    if (!spare.get(key)?.push(child)) spare.set(key, [child]);
  }
  const children = wanted.map(fresh => {
    const old = spare.get(identity(fresh))?.pop();
    if (old instanceof Text && fresh instanceof Text) patchText(old, fresh.data);
    if (old instanceof Element && fresh instanceof Element) patchElement(old, fresh);
    return old ?? fresh;
  });
  for (const unwanted of [...spare.values()].flat()) unwanted.remove();

  let next = parent.firstChild;
  for (const child of children) {
    const liesAhead = () =>
      child.parentNode === parent && next?.compareDocumentPosition(child) === Node.DOCUMENT_POSITION_FOLLOWING;
    // A child that is in use stays where it is, and those before it move behind it when their turn comes.
    if (child === next || (liesAhead() && isInUse(child))) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/** Replaces only the part that differs, so that a selection in the rest stays. @type {(old: Text, text: string) => void} */
function patchText(old, text) {
  const was = old.data;
  if (was === text) return;
  const shorter = Math.min(was.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && was[head] === text[head]) head++;
  while (head + tail < shorter && was.at(-1 - tail) === text.at(-1 - tail)) tail++;
  old.replaceData(head, was.length - head - tail, text.slice(head, text.length - tail));
}

/** @type {(old: Element, fresh: Element) => void} */
function patchElement(old, fresh) {
  const [target, source] = /** @type {HTMLInputElement[]} */ ([old, fresh]);
  const isBeingTyped = old === document.activeElement && target.value !== target.defaultValue;
  const takesValue = old instanceof HTMLSelectElement
    || (old instanceof HTMLInputElement && old.defaultValue !== source.defaultValue && !isBeingTyped);
  const {value} = source;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !READERS_ATTRIBUTES.includes(name)) old.removeAttribute(name);
  }
  for (const attribute of fresh.attributes) {
    if (old.getAttribute(attribute.name) === attribute.value) continue;
    // The page's policy forbids setting a style as an attribute.
    if (attribute.name === 'style') target.style.cssText = attribute.value;
    else old.setAttribute(attribute.name, attribute.value);
  }
  for (const name of HANDLERS) {
    if (target[name] !== source[name]) Object.assign(target, {[name]: source[name]});
  }
  patchChildren(old, [...fresh.childNodes]);
  if (takesValue && target.value !== value) target.value = value;
}
