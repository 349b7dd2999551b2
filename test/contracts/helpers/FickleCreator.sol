// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Create2} from "@openzeppelin/contracts/utils/Create2.sol";

/// @notice A creator that answers one of a constructor's calls with other arguments than the rest.
contract FickleCreator {
    uint256 private constant COLD_ACCESS = 2_600;

    bytes private _usual;
    bytes private _odd;
    uint256 private _oddCall;

    /// @param oddCall Counted from 0.
    constructor(bytes memory usual, bytes memory odd, uint256 oddCall) {
        (_usual, _odd, _oddCall) = (usual, odd, oddCall);
    }

    function create(bytes calldata creationCode) external {
        Create2.deploy(0, 0, creationCode);
    }

    function arguments() external view returns (bytes memory) {
        return _countCall() == _oddCall ? _odd : _usual;
    }

    /// @dev A static call cannot write, but it leaves an account warm.
    function _countCall() private view returns (uint256 earlier) {
        for (; ; ++earlier) {
            uint256 gasBefore = gasleft();
            if (address(uint160(0xf1c1e000 + earlier)).balance == 0 && gasBefore - gasleft() > COLD_ACCESS) break;
        }
    }
}
