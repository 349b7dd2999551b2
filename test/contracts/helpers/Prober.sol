// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Proxy} from "@openzeppelin/contracts/proxy/Proxy.sol";

/// @notice Stands in for an account's code during one `eth_call`, and tries many calls in that account's name.
/// Hardhat builds a stack trace for each request that reverts, which takes several times as long as the call.
contract Prober is Proxy {
    /// @dev Where the account's own code is put meanwhile, so that it still answers.
    address private constant OWN_CODE = address(0xC0DE);

    error Tried(bool succeeded, bytes4 selector);

    receive() external payable {
        _fallback();
    }

    /// @return outcomes For each call, the error `Tried`. No call sees the effects of another.
    function probe(address[] calldata targets, bytes[] calldata calls) external returns (bytes[] memory outcomes) {
        outcomes = new bytes[](calls.length);
        for (uint256 i = 0; i < calls.length; ++i) {
            // solhint-disable-next-line no-empty-blocks
            try this.tryAndUndo(targets[i], calls[i]) {} catch (bytes memory outcome) {
                outcomes[i] = outcome;
            }
        }
    }

    function tryAndUndo(address target, bytes calldata call) external {
        // solhint-disable-next-line avoid-low-level-calls
        (bool succeeded, bytes memory result) = target.call(call);
        revert Tried(succeeded, bytes4(result));
    }

    function _implementation() internal pure override returns (address) {
        return OWN_CODE;
    }
}
