// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Rule} from "../interfaces/Types.sol";

// The multiplier, the increment and the modulus. They stand outside the library so that assembly can name them.
uint256 constant A = 0xd1342543de82ef95;
uint256 constant C = 1442695040888963407;
uint256 constant M = 0x10000000000000000;

// `x & MASK` is `x % M`.
uint256 constant MASK = 0xffffffffffffffff;

/// @title The generator that stretches one VRF word into a draw's rolls
/// @dev Only the word's low 64 bits count. Under either rule the chances of two indices differ by at most 2^-64.
library Rolls {
    function next(uint256 x) internal pure returns (uint256) {
        unchecked {
            return (A * x + C) & MASK;
        }
    }

    /// @notice Which of the `remaining` players the roll `x` picks.
    function index(Rule rule, uint256 x, uint256 remaining) internal pure returns (uint256) {
        unchecked {
            return rule == Rule.Classic ? x % remaining : (x * remaining) >> 64;
        }
    }

    /// @notice `next` applied `rolls` times to the word, by repeated squaring. For no rolls, the whole word.
    function stateAfter(uint256 word, uint256 rolls) internal pure returns (uint256 x) {
        x = word;
        (uint256 a, uint256 c) = (A, C);
        unchecked {
            for (; rolls != 0; rolls >>= 1) {
                if (rolls & 1 == 1) x = (a * x + c) & MASK;
                // Twice x -> ax + c is x -> aax + (ac + c).
                (a, c) = (a * a, a * c + c);
            }
        }
    }
}
