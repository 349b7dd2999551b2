// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IMatchmaker} from "../interfaces/IMatchmaker.sol";
import {IOwners} from "../interfaces/IOwners.sol";
import {Page} from "../interfaces/Types.sol";
import {Blocks} from "./Blocks.sol";
import {Lanes} from "./Lanes.sol";
import {Pages} from "./Pages.sol";
import {Quick} from "./Quick.sol";
import {Repair} from "./Repair.sol";
import {Work} from "./Work.sol";

/// @title The lasting copy of who owns a draw's players
/// @notice The logs have each owner in full. The draw needs only to tell them apart, and stores a tag of 80 bits, at half
/// the price. An address that shares a rival's tag takes 2^80 hashes to find, and the search cannot start before the
/// salt is drawn or be of use once the last owner is copied. A verifier sees any tag that two owners share.
library FrozenOwners {
    struct Data {
        IMatchmaker.Apart apart;
        mapping(uint256 number => Page) pages;
    }

    /// @dev Players to copy.
    /// @param source The IOwners to ask.
    /// @param ids As lanes of `width` bytes.
    struct Batch {
        address source;
        uint256 day;
        uint8 venue;
        bytes ids;
        uint256 width;
    }

    uint256 internal constant MOST_A_PAGE = Pages.MAX_BYTES / Repair.TAG_BYTES;
    uint256 private constant OWNER_BYTES = 20;

    /// @dev A call keeps a 64th of the gas back, and costs some before that.
    uint256 private constant GAS_TO_ASK = Work.OWNER_GAS + Work.OWNER_GAS / 63 + 10_000;

    /// @notice Adds one page: the first of `batch`, which are the roster's next players, as many as `work` buys and at
    /// least one.
    /// @dev What each answer costs is measured, since a source may use any share of its gas. It does not depend on
    /// the transaction's gas limit.
    function extend(Data storage self, Batch memory batch, uint256 work) internal returns (uint256 spent) {
        IMatchmaker.Apart storage apart = self.apart;
        uint256 start = apart.frozen;
        if (start == 0) {
            apart.salt = bytes8(keccak256(abi.encode(blockhash(block.number - 1), batch.day, batch.venue)));
            apart.commitment = apart.salt;
        }
        (bytes memory owners, bytes memory tags, uint256 asking) = _ask(batch, start, apart.salt, work);
        uint256 end = start + owners.length / OWNER_BYTES;

        self.pages[apart.pageCount++] = Pages.write(tags, start, end);
        emit IMatchmaker.OwnersFrozen(batch.day, batch.venue, start, apart.frozenIn, owners);
        (apart.frozen, apart.frozenIn) = (uint24(end), Blocks.number());
        apart.commitment = Hashes.efficientKeccak256(apart.commitment, keccak256(owners));
        return asking + Work.PAGE_WRITE;
    }

    /// @notice The tags of the players at positions `start` to `end` - 1 of the roster, as lanes.
    function tagsAt(Data storage self, uint256 start, uint256 end) internal view returns (bytes memory) {
        return Pages.lanesAt(self.pages, 0, self.apart.pageCount - 1, Repair.TAG_BYTES, start, end);
    }

    function _ask(
        Batch memory batch,
        uint256 start,
        bytes8 salt,
        uint256 work
    ) private view returns (bytes memory owners, bytes memory tags, uint256 spent) {
        uint256 count = batch.ids.length / batch.width;
        (owners, tags) = (new bytes(count * OWNER_BYTES), new bytes(count * Repair.TAG_BYTES));
        uint256 affordable = Math.saturatingSub(work, Work.PAGE_WRITE + Work.OWNER_GAS);
        (uint256 gasAtFirst, uint256 taken) = (gasleft(), 0);
        unchecked {
            do {
                uint256 id = Lanes.get(batch.ids, batch.width, taken);
                // With all of its gas every time, so that no caller can make a token look ownerless.
                if (gasleft() < GAS_TO_ASK) revert IMatchmaker.OwnerCheckRanOutOfGas(id);
                (, uint256 answer) = Quick.ask(batch.source, Work.OWNER_GAS, IOwners.ownerOf.selector, id);
                uint256 owner = uint160(answer);
                // A player with no owner gets a number that no address has.
                uint256 key = owner == 0 ? 2 ** 160 + start + taken : owner;
                Lanes.set(owners, OWNER_BYTES, taken, owner);
                Lanes.set(tags, Repair.TAG_BYTES, taken, uint256(Hashes.efficientKeccak256(salt, bytes32(key))));
                spent = gasAtFirst - gasleft() + ++taken * Work.KEEP_OWNER;
            } while (taken < count && spent < affordable);
            (owners, tags) = (
                Bytes.splice(owners, 0, taken * OWNER_BYTES),
                Bytes.splice(tags, 0, taken * Repair.TAG_BYTES)
            );
        }
    }
}
