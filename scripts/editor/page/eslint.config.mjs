import typescript from "typescript-eslint";

export default [
  ...typescript.configs.recommended,
  {
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: build elements with h().",
        })),
      ],
    },
  },
];
