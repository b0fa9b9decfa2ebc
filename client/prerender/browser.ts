/**
 * Stand-ins for a browser's globals, which the build puts in their place in the prerenderer alone.
 * They are those of a first visit: nothing is stored, and nothing can be fetched.
 */

const nothing = (): void => {};

export const location = new URL('https://site.invalid');
export const history = { state: null, replaceState: nothing };
export const document = {
  title: '',
  hidden: false,
  addEventListener: nothing,
  querySelectorAll: () => [],
  getElementById: nothing,
};
export const localStorage = { getItem: () => null, setItem: nothing, removeItem: nothing };
export const sessionStorage = localStorage;
export const addEventListener = nothing;
export const window = { addEventListener };
export const performance = { now: () => 0, getEntriesByType: () => [] };
export const navigator = { userAgent: '', onLine: false };
export const isSecureContext = false;
export const setInterval = nothing;
export const fetch = (): Promise<never> => Promise.reject(new TypeError('There is no network'));

/** The site asks only whether the screen is a large one, or has a mouse, which is taken for the same. */
const largeScreen = Object.assign(new EventTarget(), { matches: false });
export const matchMedia = (): EventTarget => largeScreen;

export function setLargeScreen(matches: boolean): void {
  Object.assign(largeScreen, { matches }).dispatchEvent(new Event('change'));
}

/** The built files that the page has asked for, in the order of their style sheets. */
export const neededFiles = new Set<string>();

/** The build puts a call to this before each `import()`, with the files that a browser would fetch. */
export function needFiles(files: string[]): void {
  for (const file of files) neededFiles.add(file);
}
