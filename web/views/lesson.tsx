import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Rule, RULES } from "../../src/draw/rules/rolls.js";
import { Choice } from "../parts/fields.js";
import { Shuffle } from "./shuffle.js";

/** The example of docs/algorithm.md. */
const PLAYERS = "A B C D E F G H I J".split(" ");
const WORD = 55372938631957857473204343793143656372836156694608278752362314866043812083413n;

export function Lesson(): JSX.Element {
  const [rule, setRule] = useState<Rule>("uniform");
  const [step, setStep] = useState(0);
  return (
    <section class="card lesson">
      <div class="titled">
        <h2>How a draw works, with ten players</h2>
        <Choice label="Rule" options={RULES.map((each) => [each, each])} value={rule} onChange={setRule} />
      </div>
      <p class="quiet">
        The players are locked in. Only then does Chainlink or drand give one random word, and every roll follows from
        it. So anybody who has the list and the word gets the same matches.
      </p>
      <Shuffle players={PLAYERS} word={WORD} rule={rule} step={step} onStep={setStep} />
    </section>
  );
}
