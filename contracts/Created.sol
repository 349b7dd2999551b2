// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ICreator} from "./interfaces/ICreator.sol";

/// @title A contract whose address can prove that its own constructor made it, and so that nothing was planted in it
/// @notice A constructor that is given blank arguments asks its creator for the real ones, as a Uniswap v3 pool does.
/// Its creation code is then the same in every deployment. So if the contract stands at
/// CREATE2(`creator`, salt 0, that code), no other code has ever run there, and showing it takes no old block.
abstract contract Created {
    address public immutable creator = msg.sender;

    function _argumentsFromCreator() internal view returns (bytes memory) {
        return ICreator(msg.sender).arguments();
    }
}
