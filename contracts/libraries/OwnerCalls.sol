// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IMatchmaker} from "../interfaces/IMatchmaker.sol";
import {IOwners} from "../interfaces/IOwners.sol";
import {TAG_BYTES} from "../interfaces/Types.sol";
import {Lanes} from "./Lanes.sol";

/// @title Asks who owns players by the thousand, so that no answer can stall the asking
/// @notice No caller can change an answer that fits in OWNER_GAS with cold storage. One that fits only with warm storage
/// depends on what the transaction has read before.
library OwnerCalls {
    /// @param source The IOwners to ask.
    /// @param ids The players, as lanes of `width` bytes. There is one at least.
    /// @param start The first one's position in the roster.
    struct Batch {
        address source;
        bytes ids;
        uint256 width;
        uint256 start;
        bytes32 salt;
    }

    uint256 internal constant OWNER_BYTES = 20;

    /// @notice The gas that each `ownerOf` is given.
    uint256 internal constant OWNER_GAS = 100_000;

    /// @dev A call costs some gas itself, and keeps a 64th of the rest back.
    uint256 private constant GAS_TO_ASK = 112_000;

    /// @dev A player with no owner is tagged by this plus their position, which no address is.
    uint256 private constant NO_OWNER = 2 ** 160;

    /// @notice The owners and tags of the batch's first players, as lanes: one, and then more while the gas that they
    /// have used, and `extra` for each, is less than `work`.
    /// @dev For each player: `owner` is the first word of `source.ownerOf{gas: OWNER_GAS}(id)` as an address, or zero if
    /// that fails or is short, and the tag is the end of `keccak256(abi.encode(salt, owner))`.
    function ask(
        Batch memory batch,
        uint256 extra,
        uint256 work
    ) internal view returns (bytes memory owners, bytes memory tags) {
        (address source, bytes memory ids, uint256 width) = (batch.source, batch.ids, batch.width);
        (uint256 count, uint256 noOwner, bytes32 salt) = (ids.length / width, NO_OWNER + batch.start, batch.salt);
        // Each lane is written as a whole word, and the spare 32 bytes take what the last one spills.
        (owners, tags) = (Lanes.allocate(OWNER_BYTES, count, 32), Lanes.allocate(TAG_BYTES, count, 32));
        (bytes4 ownerOf, uint256 taken, bool starved) = (IOwners.ownerOf.selector, 0, false);
        assembly ("memory-safe") {
            for {
                let gasAtFirst := gas()
            } 1 {} {
                // With all of its gas every time, so that no caller can make a token look ownerless.
                if lt(gas(), GAS_TO_ASK) {
                    starved := 1
                    break
                }
                mstore(0, ownerOf)
                mstore(4, shr(sub(256, shl(3, width)), mload(add(add(ids, 32), mul(taken, width)))))
                let answered := staticcall(OWNER_GAS, source, 0, 36, 0, 32)
                let owner := mul(and(answered, gt(returndatasize(), 31)), shl(96, mload(0)))
                mstore(add(add(owners, 32), mul(taken, OWNER_BYTES)), owner)

                mstore(0, salt)
                mstore(32, shr(96, owner))
                if iszero(owner) {
                    mstore(32, add(noOwner, taken))
                }
                mstore(add(add(tags, 32), mul(taken, TAG_BYTES)), shl(sub(256, mul(8, TAG_BYTES)), keccak256(0, 64)))

                taken := add(taken, 1)
                if iszero(and(lt(taken, count), lt(add(sub(gasAtFirst, gas()), mul(taken, extra)), work))) {
                    break
                }
            }
        }
        if (starved) revert IMatchmaker.OwnerCheckRanOutOfGas(Lanes.get(ids, width, taken));
        return (Lanes.keep(owners, OWNER_BYTES, 0, taken), Lanes.keep(tags, TAG_BYTES, 0, taken));
    }
}
