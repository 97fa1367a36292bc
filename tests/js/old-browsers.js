// Finds what the oldest supported browsers lack, by MDN's compatibility data. `make lint` runs it.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse as parseScript } from "acorn";
import { ancestor } from "acorn-walk";
import { parse as parseStyles, walk } from "css-tree";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari_ios: 15.4, firefox: 115 };

// A browser that ignores these loses only a nicety.
const HARMLESS = new Set([
  "cursor",
  "forced-color-adjust",
  "overscroll-behavior",
  "scrollbar-width",
  // The paper is then chosen in the printer's dialog.
  "@page",
  "size",
]);
// Each use asks first whether it is there.
const ASKED_FIRST = new Set(["pushManager", "share"]);

// A member's owner is not known without types, so these are the owners that are assumed.
const OWNERS = [
  ...["Document", "Element", "HTMLElement", "Navigator", "Node", "Window"].map((name) => api[name]),
  ...["Array", "Map", "Object", "Promise", "Set", "String"].map((n) => javascript.builtins[n]),
];

function isLacking(feature) {
  const support = feature?.__compat?.support;
  const has = (browser) =>
    [support[browser]].flat().some((entry) => {
      const isPlain = !(entry.prefix || entry.flags || entry.alternative_name);
      const since = Number.parseFloat(String(entry.version_added).replace("≤", ""));
      const until = Number.parseFloat(entry.version_removed) || Number.POSITIVE_INFINITY;
      return isPlain && since <= OLDEST[browser] && OLDEST[browser] < until;
    });
  return Boolean(support) && !Object.keys(OLDEST).every(has);
}

/** The entries with this name, at any depth. */
function named(tree, name) {
  const branches = Object.entries(tree).filter(([key]) => key !== "__compat");
  return branches.flatMap(([key, branch]) => (key === name ? [branch] : named(branch, name)));
}

const areAllLacking = (features) => features.length > 0 && features.every(isLacking);

function lackInAnAtRule(name) {
  return !HARMLESS.has(`@${name}`) && isLacking(css["at-rules"][name]) && `@${name}`;
}

function lackInADeclaration({ property, value }, block) {
  if (HARMLESS.has(property) || property.startsWith("-webkit-")) return null;
  const hasItsTwin = block.children.some((other) => other.property === `-webkit-${property}`);
  if (isLacking(css.properties[property]) && !hasItsTwin) {
    return property;
  }
  const parts = value.children?.toArray() ?? [];
  if (property === "content" && parts.some((part) => part.value === "/")) return "content: … / …";
  const isLackingWord = ({ name }) =>
    name === "safe" || isLacking(css.properties[property]?.[name]);
  const word = parts.filter((part) => part.type === "Identifier").find(isLackingWord);
  return word && `${property}: ${word.name}`;
}

export function lacksInStyles(text) {
  const found = [];
  const tree = parseStyles(text, {
    positions: true,
    parseCustomProperty: true,
    onParseError: (error) => found.push({ line: error.line, what: "syntax, or nesting" }),
  });
  walk(tree, function (node) {
    const { name } = node;
    const checks = {
      Atrule: () => (this.rule ? "nesting" : lackInAnAtRule(name)),
      Condition: () => node.children.some((part) => part.name === "or") && "`or` in a query",
      Declaration: () => this.block && lackInADeclaration(node, this.block),
      Dimension: () => /^(cq|r?lh$)/.test(node.unit) && `the unit ${node.unit}`,
      FeatureRange: () => "a range query",
      Function: () => areAllLacking(named(css.types, name)) && `${name}()`,
      PseudoClassSelector: () => isLacking(css.selectors[name]) && `:${name}`,
      PseudoElementSelector: () => isLacking(css.selectors[name]) && `::${name}`,
      Rule: () => this.rule && "nesting",
    };
    const what = checks[node.type]?.();
    if (what) found.push({ line: node.loc.start.line, what });
  });
  return found;
}

export function lacksInScript(text) {
  const found = [];
  const note = (node, what) => found.push({ line: node.loc.start.line, what });
  let tree;
  try {
    tree = parseScript(text, { ecmaVersion: 2022, sourceType: "module", locations: true });
  } catch (error) {
    return [{ line: error.loc.line, what: "syntax newer than 2022" }];
  }
  ancestor(tree, {
    StaticBlock: (node) => note(node, "a static block"),
    Literal: (node) => /\(\?<[=!]/.test(node.regex?.pattern) && note(node, "a lookbehind"),
    Identifier(node) {
      const { name } = node;
      const global = /^[A-Z]/.test(name) ? (api[name] ?? javascript.builtins[name]) : null;
      if (isLacking(global) || isLacking(api.Window[name])) note(node, name);
    },
    MemberExpression(node, ancestors) {
      const [owner, name] = [node.object.name, node.property.name];
      // `thing.member?.…` asks first.
      if (node.computed || ancestors.at(-2).optional || ASKED_FIRST.has(name)) return;
      const exact = api[owner]?.[`${name}_static`] ?? javascript.builtins[owner]?.[name];
      const candidates = exact ? [exact] : OWNERS.map((each) => each[name]).filter(Boolean);
      if (areAllLacking(candidates)) note(node, `.${name}`);
    },
  });
  return found;
}

function check(folder) {
  const checks = { css: lacksInStyles, js: lacksInScript };
  for (const name of readdirSync(folder, { recursive: true })) {
    const lacksIn = checks[name.split(".")[1]];
    for (const { line, what } of lacksIn?.(readFileSync(`${folder}/${name}`, "utf8")) ?? []) {
      console.error(`${folder}/${name}:${line}: iOS 15.4 or Firefox 115 lacks ${what}`);
      process.exitCode = 1;
    }
  }
}

if (process.argv[2]) check(process.argv[2]);
