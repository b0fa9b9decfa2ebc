/**
 * The oldest browsers that work, as docs/playing/site.md lists them. A bundler rewrites syntax that
 * they lack, but adds no polyfills.
 */
export const OLDEST_BROWSERS = ['safari16.4', 'ios16.4', 'chrome111', 'edge111', 'firefox121'];
