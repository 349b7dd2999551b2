// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";

/// @notice Runs an honest contract's code, and lets anyone do in its name what that code never would.
contract Backdoor {
    address private immutable _honest;

    constructor(address honest) {
        _honest = honest;
    }

    // solhint-disable-next-line payable-fallback, no-complex-fallback
    fallback(bytes calldata call) external returns (bytes memory answer) {
        answer = _lies()[call];
        if (answer.length == 0) answer = Address.functionDelegateCall(_honest, call);
    }

    function write(bytes32 slot, uint256 value) external {
        assembly ("memory-safe") {
            sstore(slot, value)
        }
    }

    /// @notice Emits an event that has nothing indexed.
    function announce(bytes32 topic, bytes memory data) external {
        assembly ("memory-safe") {
            log1(add(data, 32), mload(data), topic)
        }
    }

    function act(address target, bytes calldata call) external {
        Address.functionCall(target, call);
    }

    /// @notice From now on, exactly this call gets this answer.
    function lie(bytes calldata call, bytes calldata answer) external {
        _lies()[call] = answer;
    }

    /// @dev Far from the honest contract's slots.
    function _lies() private pure returns (mapping(bytes call => bytes answer) storage lies) {
        assembly ("memory-safe") {
            lies.slot := not(0)
        }
    }
}
