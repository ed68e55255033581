// The user's own formula: proved, refuted, or only tested.

import { aboutDomain, state } from "./address.js";
import { badge, byId, make, note, sentence } from "./dom.js";
import { say } from "./words.js";

const panel = byId("check");

function truth({ claimed, value, winner }) {
  if (claimed === "true") return say(winner === "draw" ? "saysLostIsDraw" : "saysLostIsWon");
  if (claimed === "false") return say("saysWonIsLost");
  if (value !== null) return say("givesButIs", claimed, value);
  return say(winner ? "givesButInfinite" : "givesButNoMex", claimed);
}

function refuted(failure) {
  const use = () => byId("cell").dispatchEvent(new CustomEvent("position", { detail: failure.position }));
  const chip = ([position, value]) => make(`span.chip.${value === "0" ? "winning" : ""}`, position, make("b", value ?? "?"));
  return [
    make("p", say("failsAt"), make("code", failure.position), say("colon"), truth(failure)),
    failure.options.length > 0 && [make("p.small.muted", say("firstOptions")), make("div.chips", failure.options.map(chip))],
    make("div", make("button", { onclick: use }, say("playFromHere"))),
  ];
}

function show({ check, searched }) {
  const domain = [state.range, state.where].filter((text) => text.trim()).join("; ");
  const verdict = !check.holds ? "claimFails" : check.basis === "conjectured" || searched ? "claimUnrefuted" : "claimHolds";
  return make(
    "div.law.stack",
    make("div.head", make("span.verdict", say(verdict)), check.holds && badge(check.basis)),
    !check.holds && refuted(check),
    check.holds && domain && make("p", say("heldTo", domain)),
    check.holds && searched && make("p", say("noCounterexample", searched)),
    make("p.small.muted", sentence(check.reason)),
    check.timed_out && note({ message: say("timedOut") }, "warning"),
  );
}

export const check = {
  panel,
  working: "checking",
  missing: () => !state.claim.trim() && "typeClaim",
  request: (view) => ({ ...aboutDomain(view), claim: { [state.claims]: state.claim } }),
  show,
};
