// What a socket needs to know of the page that it is in. Outside a browser there is none.

const scope = globalThis as unknown as EventTarget & { document?: { hidden: boolean } };

/** After any of these, the socket may have died without a close event. */
const WAKE_EVENTS = ['visibilitychange', 'pageshow', 'online'];

export function isPageHidden(): boolean {
  return scope.document?.hidden ?? false;
}

/** Calls the listener when the page is hidden, shown or back online. Returns how to stop that. */
export function onPageEvent(listener: (event: Event) => void): () => void {
  const stopped = new AbortController();
  for (const type of scope.document ? WAKE_EVENTS : []) {
    scope.addEventListener(type, listener, { capture: true, signal: stopped.signal });
  }
  return () => stopped.abort();
}
