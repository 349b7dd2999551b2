// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";

contract TestToken is ERC721("Gladiators", "GLAD") {
    /// @dev Some collections search far for an owner.
    uint256 public gasToFindOwner;

    function mint(address to, uint256[] calldata ids) external {
        for (uint256 i = 0; i < ids.length; ++i) _mint(to, ids[i]);
    }

    function burn(uint256 id) external {
        _burn(id);
    }

    function setGasToFindOwner(uint256 gas) external {
        gasToFindOwner = gas;
    }

    function ownerOf(uint256 id) public view override returns (address) {
        uint256 before = gasleft();
        while (before - gasleft() < gasToFindOwner) continue;
        return super.ownerOf(id);
    }
}
