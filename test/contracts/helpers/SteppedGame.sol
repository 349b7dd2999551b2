// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ISettlement} from "../../../contracts/interfaces/ISettlement.sol";

/// @notice Has `steps` steps in each venue and on each day, and can be given a fault in its first venue.
contract SteppedGame is ISettlement {
    enum Fault {
        None,
        Reverts,
        BurnsGas,
        TakesNoStep,
        TakesOneStep,
        RefusesTheThirdStep,
        ClaimsTooMany,
        CannotCount,
        WaitsForMoves,
        HasNoInterface,
        ClaimsEveryInterface
    }

    uint8 private immutable _venues;
    uint256 private immutable _steps;

    Fault public fault;
    mapping(uint256 day => mapping(uint8 venue => uint256)) public taken;

    error Paused();

    constructor(uint8 venues, uint256 steps) {
        (_venues, _steps) = (venues, steps);
    }

    function setFault(Fault fault_) external {
        fault = fault_;
    }

    function settle(uint256 day, uint8 venue, uint256 count) external returns (bool done) {
        uint256 end = taken[day][venue] + count < _steps ? taken[day][venue] + count : _steps;
        if (_has(Fault.Reverts, venue)) revert Paused();
        if (_has(Fault.RefusesTheThirdStep, venue) && end >= 3) revert Paused();
        if (_has(Fault.BurnsGas, venue)) return new bytes(2 ** 40).length == 0;
        if (_has(Fault.TakesNoStep, venue)) return false;
        taken[day][venue] = _has(Fault.TakesOneStep, venue) ? taken[day][venue] + 1 : end;
        return end == _steps;
    }

    function stepsLeft(uint256 day, uint8 venue) external view returns (uint256) {
        if (_has(Fault.CannotCount, venue)) revert Paused();
        if (_has(Fault.WaitsForMoves, venue)) return 0;
        return (_has(Fault.ClaimsTooMany, venue) ? type(uint256).max : _steps) - taken[day][venue];
    }

    function battlesDone(uint256 day) external view returns (bool) {
        for (uint8 venue = 0; venue < _venues; ++venue) if (taken[day][venue] < _steps) return false;
        return true;
    }

    function supportsInterface(bytes4 id) external view returns (bool) {
        if (fault == Fault.ClaimsEveryInterface) return true;
        return
            id == this.supportsInterface.selector ||
            (id == type(ISettlement).interfaceId && fault != Fault.HasNoInterface);
    }

    function _has(Fault one, uint8 venue) private view returns (bool) {
        return fault == one && venue == 0;
    }
}
