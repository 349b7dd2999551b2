// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Cells} from "../../../contracts/libraries/Cells.sol";
import {Moves} from "../../../contracts/libraries/Moves.sol";
import {Pages} from "../../../contracts/libraries/Pages.sol";
import {Quick} from "../../../contracts/libraries/Quick.sol";
import {Seating} from "../../../contracts/libraries/Seating.sol";
import {pick} from "./Fuzzing.sol";

/// @notice Fuzzes the Arena's assembly and tricks with bits against plain Solidity.
contract BattleLibrariesTest {
    using Moves for Moves.Data;

    Moves.Data private _moves;

    function testFuzzHash(uint256 a, uint256 b, uint256 c, bytes32 d) external pure {
        assert(Quick.hash(a, b, c, d) == keccak256(abi.encode(a, b, c, d)));
    }

    function testFuzzRecover(bytes32 digest, bytes32 r, bytes32 vs) external view {
        // About half of all values of r are on the curve.
        r = keccak256(abi.encode(r));
        bytes32 s = vs & bytes32(type(uint256).max >> 1);
        assert(Quick.recover(digest, r, vs) == ecrecover(digest, vs == s ? 27 : 28, r, s));
    }

    /// @dev The answer tells how much gas arrived, and the least limits starve it.
    function testFuzzAsk(uint256 argument) external view {
        address target = pick(argument, "code", 8) == 0 ? address(0xdead) : address(this);
        uint256 gasLimit = pick(argument, "gas", pick(argument, "little", 3) == 0 ? 2_000 : 200_000);
        (bool answered, uint256 word) = Quick.ask(target, gasLimit, this.answerAnyhow.selector, argument);
        (bool succeeded, bytes memory answer) = target.staticcall{gas: gasLimit}(
            abi.encodeCall(this.answerAnyhow, (argument))
        );
        assert(answered == (succeeded && answer.length >= 32));
        assert(word == (answered ? abi.decode(answer, (uint256)) : 0));
    }

    function testFuzzMoves(uint8 width, uint24 handle, uint8 distance, uint256 move) external {
        width = 1 + (width % 32);
        uint256 neighbour = uint256(handle) + 1 + (distance % 40);
        uint256 full = Moves.greatest(width);
        assert(full == (width == 32 ? type(uint256).max : 256 ** uint256(width) - 1));
        assert(_moves.replace(width, neighbour, 0, full) && _moves.replace(width, handle, 0, 1));
        assert(!_moves.replace(width, handle, 0, 2) && _moves.replace(width, handle, 1, move & full));
        assert(_moves.get(width, handle) == move & full && _moves.get(width, neighbour) == full);
    }

    function testFuzzPage(uint256 won, bytes memory handles, uint8 seat) external {
        handles = bytes.concat(handles, keccak256(handles));
        address page = Pages.deploy(abi.encodePacked(bytes32(0), won, handles));
        uint256 start = 3 * (seat % (handles.length / 3));
        assert(
            Cells.handleAt(page, start / 3) ==
                uint24(bytes3(bytes.concat(handles[start], handles[start + 1], handles[start + 2])))
        );
        assert(Cells.hasWon(page, seat) == ((won / 2 ** seat) % 2 == 1));
    }

    function testFuzzWinners(uint8 last, uint256 firstWins, uint256 withheld) external pure {
        uint256 seats = uint256(last) + 1;
        withheld &= type(uint256).max >> (256 - seats);
        uint256 expected = 0;
        for (uint256 seat = 0; seat < seats; seat += 2) {
            (bool oneYields, bool twoYields) = ((withheld >> seat) & 1 == 1, (withheld >> (seat + 1)) & 1 == 1);
            if (seat + 1 == seats || (twoYields && !oneYields)) expected |= 1 << seat;
            else if (oneYields && !twoYields) expected |= 2 << seat;
            else if (!oneYields) expected |= ((firstWins >> seat) & 1 == 1 ? uint256(1) : 2) << seat;
        }
        assert(Seating.winners(seats, firstWins, withheld) == expected);
    }

    /// @notice Returns or reverts, with nothing, a byte less than a word, a word or two.
    function answerAnyhow(uint256 argument) external view {
        (uint256 length, bool reverts) = ([0, 31, 32, 64][pick(argument, "length", 4)], pick(argument, "ok", 4) == 0);
        assembly ("memory-safe") {
            mstore(0, xor(argument, gas()))
            if reverts {
                revert(0, length)
            }
            return(0, length)
        }
    }
}
