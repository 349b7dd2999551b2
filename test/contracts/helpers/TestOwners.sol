// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IOwners} from "../../../contracts/interfaces/IOwners.sol";

/// @dev Answers `ownerOf` for each id with any word, or fails in one of the ways that a token can.
contract TestOwners {
    enum Manner {
        Plain,
        Reverts,
        SaysNothing,
        SaysTooLittle,
        SaysTooMuch,
        BurnsAllGas,
        NeedsMostGas,
        Writes,
        TellsItsGas
    }

    mapping(uint256 id => uint256) private _answers;
    mapping(uint256 id => Manner) private _manners;

    /// @dev Unless zero, the owner of an id is its remainder by this. For fields that are too large to list.
    uint256 public modulus;

    function setModulus(uint256 modulus_) external {
        modulus = modulus_;
    }

    function setAnswers(uint256[] calldata ids, uint256[] calldata answers) external {
        for (uint256 i = 0; i < ids.length; ++i) _answers[ids[i]] = answers[i];
    }

    function setManner(uint256[] calldata ids, Manner manner) external {
        for (uint256 i = 0; i < ids.length; ++i) _manners[ids[i]] = manner;
    }

    // solhint-disable-next-line no-complex-fallback, payable-fallback
    fallback(bytes calldata call) external returns (bytes memory) {
        uint256 gasGiven = gasleft();
        assert(bytes4(call) == IOwners.ownerOf.selector);
        uint256 id = abi.decode(call[4:], (uint256));
        if (modulus != 0) return abi.encode(id % modulus);
        (uint256 answer, Manner manner) = (_answers[id], _manners[id]);
        if (manner == Manner.Plain) return abi.encode(answer);
        if (manner == Manner.SaysNothing) return "";
        if (manner == Manner.SaysTooLittle) return abi.encodePacked(bytes31(bytes32(answer)));
        if (manner == Manner.TellsItsGas) return abi.encode(gasGiven);
        if (manner == Manner.Writes) _answers[id] = answer;
        while (manner == Manner.NeedsMostGas && gasGiven - gasleft() < 95_000) _burn();
        // A failure leaves the answer in its data, for a caller that reads it all the same.
        bool reverts = manner == Manner.Reverts;
        bool burns = manner == Manner.BurnsAllGas;
        uint256 length = manner == Manner.SaysTooMuch ? 180_000 : 32;
        assembly {
            mstore(0, answer)
            if reverts {
                revert(0, length)
            }
            if burns {
                invalid()
            }
            return(0, length)
        }
    }

    /// @dev Much gas in few steps, since the chain traces each.
    function _burn() private view {
        assert(address(uint160(gasleft())).balance == 0);
    }
}
