import { type Provider, toRpc } from "../../chain/provider.js";
import { DrawKeeper, type DrawKeeperOptions } from "../../draw/operations/keeper/keeper.js";
import { dayWithBattles } from "../checks/day.js";
import type { RulesOption } from "../checks/game.js";
import { attachWithArena } from "../contract.js";
import { battlesOf } from "./game.js";
import { Inbox, type InboxEvent } from "./inbox.js";
import { withArena } from "./status.js";

declare module "../../draw/operations/keeper/log.js" {
  interface KeeperEvents {
    battles: InboxEvent;
  }
}

/** What a keeper looks after, where it writes, and how it reports. */
export interface KeeperOptions extends DrawKeeperOptions, RulesOption {
  /** Where the players' commitments and reveals are put, for the keeper to relay. */
  movesFolder?: string;
}

/** Runs a deployment day after day: it locks, draws, fights the battles if there are any, verifies and reopens. */
export class Keeper extends DrawKeeper {
  /** `rpc` signs for the account that pays. That should be one that does nothing else. */
  constructor(rpc: Provider, options: KeeperOptions) {
    super(toRpc(rpc), options, async (node, address) => {
      const { movesFolder, rules, log } = options;
      const deployment = await attachWithArena(node, address);
      if (movesFolder !== undefined) withArena(deployment);
      const inbox = movesFolder === undefined ? undefined : new Inbox(movesFolder, log);
      const { stadium, arena = stadium } = deployment.addresses;
      return {
        deployment,
        game: battlesOf(deployment),
        relay: inbox?.relayIfDue.bind(inbox),
        protocol: dayWithBattles,
        query: { address: arena, rules },
      };
    });
  }
}
