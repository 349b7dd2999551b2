// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Create2} from "@openzeppelin/contracts/utils/Create2.sol";
import {SlotDerivation} from "@openzeppelin/contracts/utils/SlotDerivation.sol";
import {TransientSlot} from "@openzeppelin/contracts/utils/TransientSlot.sol";
import {ICreator} from "./interfaces/ICreator.sol";

/// @title Creates one deployment's contracts at addresses that prove their creation code. See `Created`
/// @notice Nobody has to trust it: the proof holds whatever code stands here.
contract Creator is ICreator {
    using SlotDerivation for bytes32;
    using TransientSlot for *;

    /// @dev In transient storage. The words of the arguments follow it.
    bytes32 private constant WORD_COUNT = 0;

    /// @notice Anyone else could take an address first, with arguments of their own.
    address public immutable deployer = msg.sender;

    event ContractCreated(address created);

    error NotDeployer(address caller);

    /// @param creationCode A contract's creation code, followed by blank arguments.
    /// @param words The real arguments, ABI-encoded.
    function create(bytes calldata creationCode, bytes32[] calldata words) external returns (address created) {
        require(msg.sender == deployer, NotDeployer(msg.sender));
        WORD_COUNT.asUint256().tstore(words.length);
        for (uint256 i = 0; i < words.length; ++i) WORD_COUNT.offset(1 + i).asBytes32().tstore(words[i]);
        created = Create2.deploy(0, 0, creationCode);
        emit ContractCreated(created);
    }

    /// @inheritdoc ICreator
    function arguments() external view returns (bytes memory) {
        bytes32[] memory words = new bytes32[](WORD_COUNT.asUint256().tload());
        for (uint256 i = 0; i < words.length; ++i) words[i] = WORD_COUNT.offset(1 + i).asBytes32().tload();
        return abi.encodePacked(words);
    }
}
