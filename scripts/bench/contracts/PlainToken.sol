// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";

/// @title OpenZeppelin's ERC-721, with its `ownerOf` as it comes
contract PlainToken is ERC721("Gladiators", "GLAD") {
    function mint(address[] calldata owners, uint256[] calldata ids) external {
        for (uint256 i = 0; i < ids.length; ++i) _mint(owners[i], ids[i]);
    }
}
