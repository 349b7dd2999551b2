// Etherscan, Blockscout and Sourcify on loopback, as far as hardhat-verify talks to them.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

const KEYS = { etherscan: "ETHERSCAN+SECRET/1", blockscout: "blockscout-secret-2" };

/**
 * `judge` is given each submission, and says whether it is right. What they have accepted, they show.
 * A service in `quirks` is "partial" if it takes a second source, "down" with an HTTP error, or "rejecting" of any key.
 */
export async function startStandIns(chainId, judge) {
  const [submissions, shown, quirks] = [[], new Set(), {}];
  const has = (service, address) => shown.has(`${service} ${address}`);

  async function submit(submission) {
    const passed = await judge(submission);
    if (passed) shown.add(`${submission.service} ${submission.address}`);
    return String(submissions.push({ ...submission, passed }) - 1);
  }

  async function likeEtherscan(service, query, form) {
    const [ok, notOk] = ["1", "0"].map((status) => (result) => [200, { status, result }]);
    const isAdmitted = query.get("apikey") === KEYS[service] && quirks[service] !== "rejecting";
    if (!isAdmitted) return notOk(`Invalid API Key ${query.get("apikey")} in ?${query}`);
    if (service === "etherscan" && query.get("chainid") !== String(chainId)) return notOk("Missing chainid");
    if (query.get("action") === "getsourcecode")
      return ok([{ SourceCode: has(service, query.get("address")) ? "…" : "" }]);
    if (query.get("action") === "checkverifystatus")
      return submissions[query.get("guid")].passed ? ok("Pass - Verified") : notOk("Fail - Unable to verify");
    const fields = Object.fromEntries(await form());
    if (fields.codeformat !== "solidity-standard-json-input") return notOk("Invalid codeformat");
    if (has(service, fields.contractaddress) && quirks[service] !== "partial")
      return notOk(
        service === "etherscan" ? "Contract source code already verified" : "Smart-contract already verified.",
      );
    const { contractaddress: address, contractname: name, compilerversion: compiler, constructorArguments } = fields;
    return ok(
      await submit({ service, address, name, compiler, constructorArguments, input: JSON.parse(fields.sourceCode) }),
    );
  }

  async function likeSourcify([action, first, address], json) {
    const service = "sourcify";
    const contract = (match) => ({ match, creationMatch: match, runtimeMatch: match, chainId, address });
    const error = (customCode) => ({ customCode, message: `Sourcify says ${customCode}`, errorId: "1" });
    if (address === undefined) {
      const job = { isJobCompleted: true, verificationId: first, jobStartTime: "" };
      const result = submissions[first].passed ? { contract: contract("exact_match") } : { error: error("no_match") };
      return [200, { ...job, contract: contract(null), ...result }];
    }
    if (first !== String(chainId)) return [400, error("unsupported_chain")];
    if (action === "contract") return has(service, address) ? [200, contract("exact_match")] : [404, contract(null)];
    if (has(service, address)) return [409, error("already_verified")];
    const {
      stdJsonInput: input,
      contractIdentifier: name,
      compilerVersion: compiler,
      creationTransactionHash,
    } = await json();
    return [
      202,
      { verificationId: await submit({ service, address, name, compiler, input, creationTransactionHash }) },
    ];
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const [, service, , ...route] = pathname.split("/");
    const body = new Response(await buffer(request), { headers: { "content-type": request.headers["content-type"] } });
    const [status, answer] =
      quirks[service] === "down"
        ? [403, {}]
        : service === "sourcify"
          ? await likeSourcify(route, () => body.json())
          : await likeEtherscan(service, searchParams, () => body.formData());
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const explorer = (service) => ({ url: `${url}/${service}`, apiUrl: `${url}/${service}/api` });
  return {
    ...{ url, submissions, shown, quirks },
    /** With it the plugin has no public host left to ask, not even for its lists of chains. */
    config: {
      chainDescriptors: {
        [chainId]: {
          name: "Test",
          blockExplorers: { etherscan: explorer("etherscan"), blockscout: explorer("blockscout") },
        },
      },
      verify: {
        etherscan: { apiKey: KEYS.etherscan },
        blockscout: { apiKey: KEYS.blockscout },
        sourcify: { apiUrl: `${url}/sourcify` },
      },
    },
    close: () => server.close().closeAllConnections(),
  };
}
