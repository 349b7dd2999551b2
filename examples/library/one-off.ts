// A raffle, groups and a bracket from lists. Each input can also go to `commitDraw` or `drawOnChain`.
import { bracketFormat, groupsFormat, prepareDraw, raffleFormat } from "drawproof";

const list = new TextEncoder().encode("name,club,tickets\nAda,Owls,3\nBen,Owls,1\nCy,Foxes,2\nDi,Foxes,0.5");
const word = 42n; // Nothing proves a word that you choose.

const raffle = await prepareDraw(raffleFormat, list, { winners: 2, weightColumn: "tickets" });
const winners = raffleFormat.compute(raffle, word).map((entrant) => raffle.ids[entrant]);
console.log(winners.join()); // → Ben,Ada

const groups = await prepareDraw(groupsFormat, list, { size: 2, apart: "club" });
console.log(groupsFormat.compute(groups, word).join()); // → 1,0,0,1

const bracket = await prepareDraw(bracketFormat, list, { seeds: 2 });
const lines = bracketFormat.compute(bracket, word).map((entrant) => bracket.ids[entrant ?? -1] ?? "bye");
console.log(lines.join()); // → Ada,Cy,Di,Ben
