// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bls} from "../../../contracts/libraries/Bls.sol";

contract BlsProbe {
    function hashToCurve(bytes32[] calldata messages) external view returns (bytes[] memory points) {
        points = new bytes[](messages.length);
        for (uint256 i = 0; i < messages.length; ++i) points[i] = Bls.hashToCurve(messages[i]);
    }

    function verify(uint256[8] memory key, bytes32 message, uint256[4] memory signature) external view returns (bool) {
        return Bls.verify(key, message, signature);
    }

    function compress(uint256[4] memory signature) external pure returns (bytes memory) {
        return Bls.compress(signature);
    }
}
