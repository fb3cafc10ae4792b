/** Which JavaScript the oldest browsers understand. Biome checks everything else. */
import compat from "eslint-plugin-compat";
import { members, message, staticMembers } from "./too-new.js";

export default [
  { ignores: ["web/tests/**"] },
  {
    plugins: { compat },
    // The newest edition that they all parse, but for static blocks.
    languageOptions: { ecmaVersion: 2022 },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    settings: { lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": [
        "error",
        ...[...members.map((property) => ({ property })), ...staticMembers].map((name) => ({ ...name, message })),
      ],
      "no-restricted-syntax": ["error", { selector: "StaticBlock", message }],
    },
  },
];
