// A user's script: one day on Hardhat 2's own chain, read back with ethers 5.
import { parseRoster, type Report, verify } from "drawproof";
import { abis } from "drawproof/abi";
import stadiumAbi from "drawproof/abi/Stadium.json";
import { advanceDay, deploy, enroll, firstAccount, lockDay, Session } from "drawproof/operate";
import { Contract, providers } from "ethers";
import { network } from "hardhat";

async function main(): Promise<void> {
  const account = await firstAccount(network.provider);
  const deployment = await deploy(account, { venueNames: ["Gold"] });
  const session = await Session.open(deployment, account);
  await enroll(session, await parseRoster(Buffer.from("id\n1\n2\n3\n")));
  const day = await lockDay(session);
  await advanceDay(session, { day });

  const { stadium, matchmaker } = deployment.addresses;
  const { report } = await verify(network.provider, { address: stadium, day });
  const provider = new providers.Web3Provider((method, params) => network.provider.send(method, params));
  const complete = await new Contract(matchmaker, abis.IMatchmaker, provider).isComplete(day, 0);
  const named = await new Contract(stadium, stadiumAbi, provider).matchmaker();
  console.log(`${report.verdict} ${complete} ${named === matchmaker}`);
}

void main();

// @ts-expect-error A verdict is one of three words, so this would compile only if the types had decayed to `any`.
export type Mistake = Report["verdict"]["toFixed"];
