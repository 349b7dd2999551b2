// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

error Differ(bytes fast, bytes plain);

function same(bytes memory fast, bytes memory plain) pure {
    require(keccak256(fast) == keccak256(plain), Differ(fast, plain));
}

/// @notice A number below `limit`, which is even where the fuzzer's own favour the edges. Each `salt` gives another.
function pick(uint256 seed, bytes32 salt, uint256 limit) pure returns (uint256) {
    return uint256(keccak256(abi.encode(seed, salt))) % limit;
}

function randomValues(uint256 seed, uint256 count, uint256 width) pure returns (uint256[] memory values) {
    values = new uint256[](count);
    for (uint256 i = 0; i < count; ++i) values[i] = uint256(keccak256(abi.encode(seed, i))) >> (256 - 8 * width);
}
