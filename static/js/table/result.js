// How the match ended: who won, the places, and what to do next.

import { avatar } from "../avatar.js";
import { teamsOf } from "../board/model/seats.js";
import { departure } from "../board/model/words.js";
import { byId, element, fill, setText } from "../dom.js";
import { whyOut, whyVoid } from "./standing.js";
import { isLesson } from "./words.js";

let hasCalledTheCoach = false;

export function verdict(scene) {
  if (scene.void) {
    return scene.deal ? gettext("This match has no result") : gettext("This table has closed");
  }
  if (scene.ruled) return gettext("The organisers have decided the result");
  const [[winner, partner], ...others] = byPlace(scene);
  if (others[0][0].place === 1) return gettext("First place is shared");
  const isLevel = (team) => team.every((one) => !one.left && one.deals_won === winner.deals_won);
  const isOnPoints = scene.mode === "deals" && !scene.tie_break && others.some(isLevel);
  if (partner) {
    const names = { name: winner.name, partner: partner.name };
    const isOurs = scene.players[scene.you]?.place === 1;
    if (isOnPoints)
      return fill(gettext("%(name)s and %(partner)s win on fewer points paid"), names);
    return isOurs
      ? gettext("Your pair wins!")
      : fill(gettext("%(name)s and %(partner)s win"), names);
  }
  if (winner === scene.players[scene.you]) {
    return isOnPoints ? gettext("You win on fewer points paid!") : gettext("You win!");
  }
  if (isOnPoints) return fill(gettext("%(name)s wins on fewer points paid"), winner);
  return fill(gettext("%(name)s wins"), winner);
}

/** The players in their teams, best first. */
function byPlace(scene) {
  const teams = teamsOf(scene).map((team) => team.map((seat) => scene.players[seat]));
  return teams.sort(([a], [b]) => a.place - b.place);
}

function profileLink({ name, username, bot }) {
  const text = element("bdi", {}, name);
  // The lesson has no accounts, and one that has been deleted is called by a number.
  if (bot || isLesson || /^Ex \d+$/.test(username)) return text;
  return element("a", { href: `/players/${encodeURIComponent(username)}/` }, text);
}

export function drawResult(scene) {
  const why = scene.void ? whyVoid(scene) : scene.you !== null && whyOut(scene);
  byId("why").hidden = !why;
  setText(byId("why"), why || "");
  const winners = scene.players.filter((player) => player.place === 1);
  byId("winners").replaceChildren(...winners.map(({ username, bot }) => avatar(username, bot)));
  const rows = scene.void ? [] : byPlace(scene).map((team) => resultRow(scene, team));
  byId("places").tBodies[0].replaceChildren(...rows);
  byId("places").hidden = scene.void;
  byId("rematch")?.toggleAttribute("hidden", scene.you === null || !scene.deal);
  byId("share-result")?.toggleAttribute("hidden", scene.void);
  byId("replay")?.toggleAttribute("hidden", !scene.deal);
  if (scene.you !== null && scene.deal) callTheCoach(byId("review"));
}

function resultRow(scene, team) {
  const named = (player) => {
    const tags = [player.bot && gettext("bot"), departure(player) ?? wentOut(scene, player)];
    const shown = tags
      .filter(Boolean)
      .flatMap((tag) => [" ", element("span", { class: "tag" }, tag)]);
    return element("div", {}, profileLink(player), ...shown);
  };
  return element(
    "tr",
    { class: team.includes(scene.players[scene.you]) && "mine" },
    element("td", {}, team[0].place),
    element("td", { class: "name" }, ...team.map(named)),
    element("td", {}, team[0].deals_won),
    element("td", {}, team[0].points),
  );
}

/** Its script and styles are fetched only now, since a crowd opens its tables all at once. */
async function callTheCoach(box) {
  if (!box || hasCalledTheCoach) return;
  hasCalledTheCoach = true;
  document.head.append(element("link", { rel: "stylesheet", href: box.dataset.styles }));
  const { watchTheCoach } = await import("../coach.js");
  watchTheCoach(box)();
}

/** In a match to points the places go by who lasted longest, whatever the totals. */
function wentOut({ mode, sheet, players, ruled, pairs }, player) {
  const last = sheet?.lines.findLast(({ pays }) => pays[players.indexOf(player)] !== null);
  const isTold = mode === "points" && players.length > 2 && !pairs && !ruled && player.place > 1;
  return isTold && last && fill(gettext("out in deal %(deal)s"), last);
}
