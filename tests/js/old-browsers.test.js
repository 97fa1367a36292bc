import assert from "node:assert/strict";
import { test } from "node:test";
import { lacksInScript, lacksInStyles } from "./old-browsers.js";

const TOO_NEW_STYLES = [
  ".a { & .b { color: red } }",
  ".a { .b { color: red } }",
  ".a { @media (hover: hover) { color: red } }",
  "@media (width >= 40rem) { .a { color: red } }",
  "@media (hover: hover) or (min-width: 1px) { .a { color: red } }",
  "@container (min-width: 4rem) { .a { color: red } }",
  ".a { container-type: inline-size }",
  ".a { width: 10cqw }",
  ".a { color: color-mix(in srgb, red, blue) }",
  ".a { --tint: color-mix(in srgb, red, blue) }",
  ".a:has(.b) { color: red }",
  ".a { user-select: none }",
  ".a { grid-template-rows: subgrid }",
  ".a { place-content: safe center }",
  '.a::after { content: "x" / "" }',
];
const TOO_NEW_SCRIPTS = [
  "button.ariaPressed = 'true';",
  "cards.toSorted();",
  "Object.groupBy(cards, suitOf);",
  "AbortSignal.timeout(1);",
  "navigator.wakeLock.request('screen');",
  "requestIdleCallback(draw);",
  "new OffscreenCanvas(1, 1);",
  "/(?<=a)b/.test(text);",
  "class A { static { go(); } }",
  "/[a]/v;",
];

test("each style that an old browser lacks is found", () => {
  assert.deepEqual(
    TOO_NEW_STYLES.filter((text) => !lacksInStyles(text).length),
    [],
  );
});

test("each script that an old browser lacks is found", () => {
  assert.deepEqual(
    TOO_NEW_SCRIPTS.filter((text) => !lacksInScript(text).length),
    [],
  );
});

test("what they have, or is asked for first, passes", () => {
  const styles =
    ".a:is(.b) { -webkit-user-select: none; user-select: none; height: min(1dvh, 2px) }";
  assert.deepEqual(lacksInStyles(styles), []);
  assert.deepEqual(lacksInScript("cards.at(-1); navigator.wakeLock?.request('screen');"), []);
});
