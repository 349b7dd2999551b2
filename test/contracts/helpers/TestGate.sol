// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC165} from "@openzeppelin/contracts/utils/introspection/ERC165.sol";
import {IGate} from "../../../contracts/interfaces/IGate.sol";
import {TestGame} from "./TestGame.sol";

/// @dev A game that is its Stadium's gate.
contract TestGate is TestGame, IGate, ERC165 {
    Answer public admission = Answer.Yes;
    mapping(uint8 venue => mapping(uint256 id => bool)) private _banned;

    function setAdmission(Answer admission_) external {
        admission = admission_;
    }

    function ban(uint8 venue, uint256 id) external {
        _banned[venue][id] = true;
    }

    function admits(uint8 venue, uint256 id) external view returns (bool) {
        require(admission != Answer.Revert, Broken());
        if (admission == Answer.Hang)
            assembly {
                invalid()
            }
        return admission == Answer.Yes && !_banned[venue][id];
    }

    function supportsInterface(bytes4 interfaceId) public view override returns (bool) {
        return interfaceId == type(IGate).interfaceId || super.supportsInterface(interfaceId);
    }
}
