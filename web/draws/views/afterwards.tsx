import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Checking } from "../../views/checking.js";
import type { Request } from "../../views/request.js";
import type { DrawsClient } from "../client.js";
import type { Summary } from "../worker/draws.js";
import type { Drawn } from "../worker/opened.js";
import { SaveButton } from "./save.js";

interface AfterwardsProps extends Pick<Request, "link" | "watched"> {
  draws: DrawsClient;
  summary: Summary;
  drawn: Drawn;
}

/** The verdict is the verifier's, on the same file that can be saved here. */
export function Afterwards({ draws, summary, drawn: { file, isSound }, link, watched }: AfterwardsProps): JSX.Element {
  const [request, setRequest] = useState<Request>({ file, link, watched, nodeIsFromLink: false });
  const save = (label: string, ending: string, make: () => Promise<Blob>): JSX.Element => (
    <SaveButton {...{ label, summary, ending, make }} />
  );
  return (
    <>
      <Checking
        request={request}
        onRequest={setRequest}
        onFile={() => undefined}
        onBack={() => {
          setRequest(request.before ?? { ...request });
        }}
      />
      {isSound && (
        <section class="card">
          <div class="titled">
            <h2>Keep the result</h2>
            {save("The finished file", "-finished.json", () => Promise.resolve(file))}
            {save("CSV", ".csv", () => draws.call("sheet", "csv"))}
            {save("A page to print", ".html", () => draws.call("sheet", "html"))}
          </div>
          <p class="quiet">
            The finished file verifies with no network, on this page or with <code>drawproof verify</code>.
          </p>
        </section>
      )}
    </>
  );
}
