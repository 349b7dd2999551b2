// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title Three things that are done for every player, without taking memory for each
/// @dev Each has a plain twin in test/contracts/libraries, and a fuzz test that the two agree.
library Quick {
    /// @notice keccak256(abi.encode(a, b, c, d)).
    function hash(uint256 a, uint256 b, uint256 c, bytes32 d) internal pure returns (bytes32 digest) {
        assembly ("memory-safe") {
            let free := mload(0x40)
            mstore(free, a)
            mstore(add(free, 32), b)
            mstore(add(free, 64), c)
            mstore(add(free, 96), d)
            digest := keccak256(free, 128)
        }
    }

    /// @notice ecrecover(digest, 27 + the top bit of vs, r, the rest of vs). Zero for a signature that is not valid.
    /// @dev A signature's mirror image passes too, so a caller must not tell messages apart by their signatures.
    function recover(bytes32 digest, bytes32 r, bytes32 vs) internal view returns (address signer) {
        assembly ("memory-safe") {
            let free := mload(0x40)
            mstore(free, digest)
            mstore(add(free, 32), add(27, shr(255, vs)))
            mstore(add(free, 64), r)
            mstore(add(free, 96), shr(1, shl(1, vs)))
            mstore(0, 0)
            // It fails only for want of its 3,000 gas, and then leaves too little for the caller to finish.
            pop(staticcall(gas(), 1, free, 128, 0, 32))
            signer := mload(0)
        }
    }

    /// @notice target.staticcall{gas: gasLimit}(abi.encodeWithSelector(selector, argument)), and the first word of its answer.
    /// @return answered Whether it succeeded, with a word at least.
    function ask(
        address target,
        uint256 gasLimit,
        bytes4 selector,
        uint256 argument
    ) internal view returns (bool answered, uint256 word) {
        assembly ("memory-safe") {
            mstore(0, selector)
            mstore(4, argument)
            answered := staticcall(gasLimit, target, 0, 36, 0, 32)
            answered := and(answered, gt(returndatasize(), 31))
            word := mul(answered, mload(0))
        }
    }
}
