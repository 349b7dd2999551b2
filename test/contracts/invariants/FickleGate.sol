// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IGate} from "../../../contracts/interfaces/IGate.sol";

contract FickleGate is IGate {
    bool public isBroken;

    /// @dev A bit for each class of ids, in one byte for each venue.
    uint256 private _refused;

    error OutOfOrder();

    function set(bool isBroken_, uint256 refused) external {
        (isBroken, _refused) = (isBroken_, refused);
    }

    function admits(uint8 venue, uint256 id) external view returns (bool) {
        require(!isBroken, OutOfOrder());
        return (_refused >> (8 * venue + (id % 7))) & 1 == 0;
    }
}
