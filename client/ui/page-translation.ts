/**
 * Keeps the page working under the browser's own translation, which replaces text nodes with
 * `<font>` elements. Preact would go on changing nodes that are no longer in the page.
 *
 * So each replaced node is put back, empty. When Preact next changes anything directly inside its
 * parent, the translation there is removed and the text restored, for the browser to translate anew.
 */

/** The text of each node that was put back empty. */
const emptied = new WeakMap<Node, string>();

function isTranslation(node: Node): boolean {
  return node.nodeName === 'FONT';
}

function putBack({ target, removedNodes, nextSibling }: MutationRecord): void {
  const next = nextSibling?.parentNode === target ? nextSibling : null;
  for (const node of removedNodes) {
    if (!(node instanceof Text)) continue;
    // The node may have been moved into its translation, which then keeps a copy.
    node.replaceWith(node.data);
    if (node.data) emptied.set(node, node.data);
    node.data = '';
    target.insertBefore(node, next);
  }
}

function restore(parent: Node): void {
  for (const node of Array.from(parent.childNodes)) {
    if (isTranslation(node)) node.remove();
    else if (emptied.has(node)) node.nodeValue = emptied.get(node)!;
    emptied.delete(node);
  }
}

/** "Show original" may put new text where the translation was. Preact's own nodes return instead. */
function dropCopies({ addedNodes }: MutationRecord): void {
  for (const node of addedNodes) if (node instanceof Text && !emptied.has(node)) node.remove();
}

export function survivePageTranslation(root: Node): void {
  /** The elements that hold a translation. */
  const translated = new WeakSet<Node>();
  // Preact and the translator work in separate tasks, so one call's records are all of one of them.
  const observer = new MutationObserver((records) => {
    const inTranslated = () => records.filter(({ target }) => translated.has(target));
    const translating = records.filter(({ addedNodes }) => [...addedNodes].some(isTranslation));
    if (translating.length > 0) {
      for (const { target } of translating) translated.add(target);
      inTranslated().reverse().forEach(putBack);
    } else {
      if (records.some(({ removedNodes }) => [...removedNodes].some(isTranslation))) {
        inTranslated().forEach(dropCopies);
      }
      // A node that was just written to keeps its new text.
      for (const { target } of records) emptied.delete(target);
      for (const { target } of records) {
        const parent = target instanceof Text ? target.parentNode : target;
        if (parent && translated.delete(parent)) restore(parent);
      }
    }
    // Drops the records of this call's own changes.
    observer.takeRecords();
  });
  observer.observe(root, { subtree: true, childList: true, characterData: true });
}
