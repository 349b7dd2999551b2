// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title What the benchmark's peers share: our rolls and our two events, with no roster, oracle or guard
abstract contract PeerDraw {
    uint256 private constant A = 0xd1342543de82ef95;
    uint256 private constant C = 1442695040888963407;
    uint256 private constant M = 2 ** 64;

    bool private immutable _logsRolls;
    bool private immutable _logsMatches;

    uint256 public remaining;
    uint256 private _x;

    event NextRandomNumber(uint256 next, uint256 current, uint256 m, uint256 a);
    event MatchupCreated(uint256 dayIndex, uint8 venue, uint256 playerOne, uint256 playerTwo, bytes32 battleId);

    constructor(uint256 size, uint256 word, bool logsRolls, bool logsMatches) {
        (remaining, _x, _logsRolls, _logsMatches) = (size, word, logsRolls, logsMatches);
    }

    /// @notice Draws up to `matches` more matches of an even field.
    function advance(uint256 matches) external {
        (uint256 left, uint256 x) = (remaining, _x);
        unchecked {
            for (; matches != 0 && left != 0; (matches, left) = (matches - 1, left - 2)) {
                uint256 two = _take(x = _roll(x), left);
                uint256 one = _take(x = _roll(x), left - 1);
                if (_logsMatches) emit MatchupCreated(1, 0, one, two, keccak256(abi.encode(1, 0, one, two)));
            }
        }
        (remaining, _x) = (left, x);
    }

    /// @dev Takes one of the `left` players out of the pile, and keeps the result readable.
    function _take(uint256 x, uint256 left) internal virtual returns (uint256 id);

    function _roll(uint256 x) private returns (uint256 next) {
        unchecked {
            next = (A * x + C) % M;
        }
        if (_logsRolls) emit NextRandomNumber(next, x, M, A);
    }
}
