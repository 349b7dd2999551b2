// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IMatchmaker} from "../interfaces/IMatchmaker.sol";
import {Page, TAG_BYTES} from "../interfaces/Types.sol";
import {Blocks} from "./Blocks.sol";
import {OwnerCalls} from "./OwnerCalls.sol";
import {Pages} from "./Pages.sol";
import {Work} from "./Work.sol";

/// @title The lasting copy of who owns a draw's players
/// @notice The logs have each owner in full. The draw needs only to tell them apart, and stores a tag of 80 bits, at half
/// the price. An address that shares a given rival's tag takes 2^80 hashes to find, and the search cannot start before the
/// salt is drawn or be of use once the last owner is copied. Two of one's own that share a tag take 2^40, and are then
/// kept apart like one. The logs show any tag that two owners share.
library FrozenOwners {
    struct Data {
        IMatchmaker.Apart apart;
        mapping(uint256 number => Page) pages;
    }

    uint256 internal constant MOST_A_PAGE = Pages.MAX_BYTES / TAG_BYTES;

    /// @notice Adds one page: the first of `ids`, which are the roster's next players, as many as `work` buys and at
    /// least one. It fills in the batch's start and salt.
    /// @return spent What the answers cost is measured, since a source may use any share of its gas.
    function extend(
        Data storage self,
        uint256 day,
        uint8 venue,
        OwnerCalls.Batch memory batch,
        uint256 work
    ) internal returns (uint256 spent) {
        IMatchmaker.Apart storage apart = self.apart;
        if (apart.frozen == 0) {
            apart.salt = bytes8(keccak256(abi.encode(blockhash(block.number - 1), day, venue)));
            apart.commitment = apart.salt;
        }
        (batch.start, batch.salt) = (apart.frozen, apart.salt);
        work = Math.saturatingSub(work, Work.PAGE_WRITE + OwnerCalls.OWNER_GAS);
        uint256 gasBefore = gasleft();
        (bytes memory owners, bytes memory tags) = OwnerCalls.ask(batch, Work.KEEP_OWNER, work);
        uint256 count = tags.length / TAG_BYTES;
        spent = gasBefore - gasleft() + count * Work.KEEP_OWNER + Work.PAGE_WRITE;

        self.pages[apart.pageCount++] = Pages.write(tags, batch.start, batch.start + count);
        emit IMatchmaker.OwnersFrozen(day, venue, batch.start, apart.frozenIn, owners);
        (apart.frozen, apart.frozenIn) = (uint24(batch.start + count), Blocks.number());
        apart.commitment = Hashes.efficientKeccak256(apart.commitment, keccak256(owners));
    }

    /// @notice The tags of the players at positions `start` to `end` - 1 of the roster, as lanes.
    function tagsAt(Data storage self, uint256 start, uint256 end) internal view returns (bytes memory) {
        return Pages.lanesAt(self.pages, 0, self.apart.pageCount - 1, TAG_BYTES, start, end);
    }
}
