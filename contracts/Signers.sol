// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Created} from "./Created.sol";
import {ISigners} from "./interfaces/ISigners.sol";
import {IStadiumTerms} from "./interfaces/IStadiumTerms.sol";

/// @title Who signs for the players of a Stadium that has no token
/// @notice The operator names a player's first signer. After that only the signer can name another.
contract Signers is ISigners, Created {
    IStadiumTerms public immutable stadium;

    /// @inheritdoc ISigners
    mapping(uint256 player => address) public ownerOf;

    event SignerSet(uint256 indexed player, address indexed signer);

    error NotOperator(address caller);
    error NotSigner(uint256 player, address caller);
    error HasSigner(uint256 player, address signer);
    error SignerIsZero(uint256 player);
    error LengthsDiffer(uint256 players, uint256 signers);

    /// @param stadium_ Zero is blank: the creator gives it.
    constructor(address stadium_) {
        stadium = IStadiumTerms(stadium_ == address(0) ? abi.decode(_argumentsFromCreator(), (address)) : stadium_);
    }

    function bind(uint256[] calldata players, address[] calldata signers) external {
        require(msg.sender == stadium.owner(), NotOperator(msg.sender));
        require(players.length == signers.length, LengthsDiffer(players.length, signers.length));
        for (uint256 i = 0; i < players.length; ++i) {
            require(ownerOf[players[i]] == address(0), HasSigner(players[i], ownerOf[players[i]]));
            _set(players[i], signers[i]);
        }
    }

    function handOver(uint256 player, address signer) external {
        require(msg.sender == ownerOf[player], NotSigner(player, msg.sender));
        _set(player, signer);
    }

    /// @dev Zero would give the player back to the operator.
    function _set(uint256 player, address signer) private {
        require(signer != address(0), SignerIsZero(player));
        ownerOf[player] = signer;
        emit SignerSet(player, signer);
    }
}
