// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";

/// @title Stands in for a game that reads a draw
contract GasMeter {
    /// @notice The gas of one call, with the target and all that it reads cold.
    function measure(address target, bytes calldata call) external view returns (uint256 gasUsed) {
        uint256 before = gasleft();
        Address.functionStaticCall(target, call);
        return before - gasleft();
    }
}
