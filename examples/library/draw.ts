// A draw as a pure function of the players and a word.
import { battleId, draw, drawApart, drawOrder, groupKey, idOfName } from "drawproof";

const players = ["Ada", "Ben", "Cy", "Di", "Ed"];
const { matches, bye } = draw(players, 42n);
console.log(JSON.stringify({ matches, bye })); // → {"matches":[["Di","Ed"],["Ada","Ben"]],"bye":"Cy"}
console.log(drawOrder(players.length, 42n, "uniform").join(" ")); // → 3 4 0 1 2

// Players of one club do not meet. Cy has none, and `groupKey` reads a name as a roster's cell is read.
const clubs = ["Owls", "OWLS ", "", "Foxes", "Foxes"].map(groupKey);
const apart = drawApart(players, clubs, 42n);
console.log(JSON.stringify(apart)); // → {"matches":[["Di","Ben"],["Ada","Ed"]],"bye":"Cy","inside":0}

// On chain, a name stands for its hash, and a match has an id.
console.log(battleId(1n, 0, idOfName("Ada"), idOfName("Ben")).slice(0, 10)); // → 0xa41fa93d
