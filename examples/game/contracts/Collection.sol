// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import {ERC721Burnable} from "@openzeppelin/contracts/token/ERC721/extensions/ERC721Burnable.sol";

/// @title Stands for a collection that is already deployed and cannot be changed
/// @notice A token can be burnt by its owner or by an account that the owner approved, and by nobody else.
contract Collection is ERC721Burnable {
    /// @param holders The owner of token 1, of token 2, and so on.
    constructor(address[] memory holders) ERC721("Fighters", "FIGHT") {
        for (uint256 i = 0; i < holders.length; ++i) _mint(holders[i], i + 1);
    }
}
