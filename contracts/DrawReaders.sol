// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IMatchmaker} from "./interfaces/IMatchmaker.sol";
import {IStadium} from "./interfaces/IStadium.sol";
import {Announcer} from "./libraries/Announcer.sol";
import {Draw} from "./libraries/Draw.sol";
import {Lanes} from "./libraries/Lanes.sol";
import {Quick} from "./libraries/Quick.sol";
import {DrawInputs, Replay} from "./libraries/Replay.sol";

/// @title What a game reads of a draw
/// @notice Nothing here writes. Each reader gets the order once, from where it is kept or else from a replay.
abstract contract DrawReaders is IMatchmaker {
    using Draw for Draw.Data;

    IStadium internal immutable _stadium;

    mapping(uint256 day => mapping(uint8 venue => Draw.Data)) internal _draws;

    constructor(address stadium_) {
        _stadium = IStadium(stadium_);
    }

    /// @inheritdoc IMatchmaker
    function stadium() external view returns (address) {
        return address(_stadium);
    }

    /// @inheritdoc IMatchmaker
    function apartOf(uint256 day, uint8 venue) external view returns (Apart memory) {
        return _draws[day][venue].owners.apart;
    }

    /// @inheritdoc IMatchmaker
    function matchCount(uint256 day, uint8 venue) external view returns (uint256) {
        return _completed(day, venue).size / 2;
    }

    /// @inheritdoc IMatchmaker
    function matchAt(uint256 day, uint8 venue, uint256 index) external view returns (Matchup memory) {
        Progress memory progress = _completed(day, venue);
        require(index < progress.size / 2, NoSuchMatch(index, progress.size / 2));
        return _matchups(day, venue, progress, index, 1)[0];
    }

    /// @inheritdoc IMatchmaker
    function matchesFrom(
        uint256 day,
        uint8 venue,
        uint256 start,
        uint256 count
    ) external view returns (Matchup[] memory matchups) {
        Progress memory progress = _completed(day, venue);
        count = Math.min(count, Math.saturatingSub(progress.size / 2, start));
        if (count != 0) return _matchups(day, venue, progress, start, count);
    }

    /// @inheritdoc IMatchmaker
    function seatsFrom(
        uint256 day,
        uint8 venue,
        uint256 start,
        uint256 count
    ) external view returns (bytes memory handles, uint8 width) {
        Progress memory progress = _completed(day, venue);
        count = Math.min(count, Math.saturatingSub(progress.size, start));
        if (count != 0) handles = _handlesAt(day, venue, progress, start, start + count);
        width = progress.width;
    }

    /// @inheritdoc IMatchmaker
    function opponentOf(
        uint256 day,
        uint8 venue,
        uint256 id
    ) external view returns (bool matched, uint256 opponent, uint256 matchIndex) {
        Progress memory progress = _completed(day, venue);
        uint256 width = progress.width;
        (bool known, uint256 handle) = _stadium.handleOf(id);
        require(known && handle >> (8 * width) == 0, PlayerNotInDraw(id));
        bytes memory handles = _handlesAt(day, venue, progress, 0, progress.size);
        (bool found, uint256 seat) = Lanes.indexOf(handles, width, handle);
        require(found, PlayerNotInDraw(id));

        uint256 otherSeat = seat ^ 1;
        if (otherSeat == progress.size) return (false, 0, 0);
        return (true, _idOf(progress, Bytes.slice(handles, otherSeat * width, (otherSeat + 1) * width)), seat / 2);
    }

    /// @inheritdoc IMatchmaker
    function byeOf(uint256 day, uint8 venue) external view returns (bool hasBye, uint256 player) {
        Progress memory progress = _completed(day, venue);
        hasBye = progress.size % 2 == 1;
        if (hasBye) player = _idOf(progress, _handlesAt(day, venue, progress, progress.size - 1, progress.size));
    }

    /// @inheritdoc IMatchmaker
    function progressOf(uint256 day, uint8 venue) public view virtual returns (Progress memory);

    /// @dev Reverts until the draw has all of them.
    function _inputsOf(uint256 day, uint8 venue) internal view virtual returns (DrawInputs memory);

    function _completed(uint256 day, uint8 venue) private view returns (Progress memory progress) {
        progress = progressOf(day, venue);
        require(progress.complete, DrawNotComplete(day, venue));
    }

    function _handlesAt(
        uint256 day,
        uint8 venue,
        Progress memory progress,
        uint256 start,
        uint256 end
    ) private view returns (bytes memory handles) {
        Draw.Data storage draw = _draws[day][venue];
        if (Draw.isKept(progress)) return draw.keptAt(progress, start, end);
        (handles, ) = Replay.run(_inputsOf(day, venue), draw.owners, start, end);
    }

    function _matchups(
        uint256 day,
        uint8 venue,
        Progress memory progress,
        uint256 start,
        uint256 count
    ) private view returns (Matchup[] memory matchups) {
        bytes memory handles = _handlesAt(day, venue, progress, 2 * start, 2 * (start + count));
        (bytes memory ids, uint256 width) = Announcer.idsOf(progress, _stadium, handles);
        matchups = new Matchup[](count);
        for (uint256 i = 0; i < count; ++i) {
            Matchup memory matchup = matchups[i];
            (matchup.playerOne, matchup.playerTwo) = (Lanes.get(ids, width, 2 * i), Lanes.get(ids, width, 2 * i + 1));
            matchup.battleId = Quick.hash(day, venue, matchup.playerOne, bytes32(matchup.playerTwo));
        }
    }

    function _idOf(Progress memory progress, bytes memory handle) private view returns (uint256) {
        (bytes memory id, uint256 width) = Announcer.idsOf(progress, _stadium, handle);
        return Lanes.get(id, width, 0);
    }
}
