import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  // web/build writes these two above the service worker's text.
  { files: ["web/site/offline.js"], languageOptions: { globals: { ...globals.serviceworker, BUILD: false, FILES: false } } },
];
