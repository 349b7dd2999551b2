// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";
import {Bank} from "../interfaces/IRules.sol";
import {Lanes} from "./Lanes.sol";
import {Pages} from "./Pages.sol";

/// @title Tables of static game data
/// @notice A row is a number of 1 to 32 bytes. Every page but a bank's last holds as many whole rows as fit.
library Banks {
    error MalformedBank(uint256 bank);
    error NoSuchRow(uint256 index, uint256 rows);

    /// @notice One row, for about 300 gas once its page is warm.
    function rowAt(Bank memory bank, uint256 index) internal view returns (uint256) {
        require(index < bank.rows, NoSuchRow(index, bank.rows));
        (uint256 width, uint256 full) = (bank.rowBytes, _rowsInAPage(bank));
        bytes memory row = new bytes(width);
        Pages.copy(bank.pages[index / full], (index % full) * width, row, 0, width);
        return Lanes.load(row, 0, width);
    }

    /// @notice All rows as lanes, which is cheaper where a chunk reads many.
    function load(Bank memory bank) internal view returns (bytes memory rows) {
        for (uint256 i = 0; i < bank.pages.length; ++i) rows = bytes.concat(rows, Pages.read(bank.pages[i]));
    }

    /// @notice Starts from zero. For each bank: keccak256(abi.encode(the hash before, rowBytes, keccak256(its rows))).
    /// Reverts for pages that are not laid out as above.
    function hash(Bank[] memory banks) internal view returns (bytes32 digest) {
        for (uint256 i = 0; i < banks.length; ++i) {
            require(_isWellFormed(banks[i]), MalformedBank(i));
            digest = keccak256(abi.encode(digest, banks[i].rowBytes, keccak256(load(banks[i]))));
        }
    }

    /// @notice Changes with the code of any page, which its creation code can destroy as that transaction ends.
    function codeHash(Bank[] memory banks) internal view returns (bytes32 digest) {
        for (uint256 i = 0; i < banks.length; ++i)
            for (uint256 page = 0; page < banks[i].pages.length; ++page)
                digest = Hashes.efficientKeccak256(digest, banks[i].pages[page].codehash);
    }

    function _isWellFormed(Bank memory bank) private view returns (bool) {
        if (bank.rowBytes == 0 || bank.rowBytes > 32) return false;
        (uint256 left, uint256 full) = (bank.rows, _rowsInAPage(bank));
        for (uint256 i = 0; i < bank.pages.length; ++i) {
            uint256 rows = left < full ? left : full;
            bytes memory code = bank.pages[i].code;
            // Code that starts with STOP is no delegation that an account could withdraw. See also `codeHash`.
            if (rows == 0 || code.length != 1 + rows * bank.rowBytes || code[0] != 0) return false;
            left -= rows;
        }
        return left == 0;
    }

    function _rowsInAPage(Bank memory bank) private pure returns (uint256) {
        return Pages.MAX_BYTES / bank.rowBytes;
    }
}
