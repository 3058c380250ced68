/** The bundler holds the syntax to these, ESLint the web's APIs, and `lib` in web/tsconfig.json the language's own. */
export const OLDEST_BROWSERS = { chrome: 96, firefox: 114, safari: 16.4 };
