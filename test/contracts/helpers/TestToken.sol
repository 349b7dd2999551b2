// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";

contract TestToken is ERC721("Gladiators", "GLAD") {
    address private constant BLAKE2F = address(9);
    uint256 private constant LAST_STEPS = 1_000;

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
        // A precompile that refuses its input takes all the gas that it is given, in one step where a loop has thousands.
        if (gasToFindOwner > LAST_STEPS) {
            (bool succeeded, ) = BLAKE2F.staticcall{gas: gasToFindOwner - LAST_STEPS}("");
            assert(!succeeded);
        }
        while (before - gasleft() < gasToFindOwner) continue;
        return super.ownerOf(id);
    }
}
