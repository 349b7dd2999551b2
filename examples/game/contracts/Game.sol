// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {IGame} from "drawproof/contracts/interfaces/IGame.sol";
import {IMatchmaker} from "drawproof/contracts/interfaces/IMatchmaker.sol";
import {IStadium} from "drawproof/contracts/interfaces/IStadium.sol";

interface IBurnable is IERC721 {
    function burn(uint256 id) external;
}

/// @dev A Stadium, with the getters for what it was deployed with.
interface IDeployedStadium is IStadium {
    function game() external view returns (address);

    function token() external view returns (address);

    function matchmaker() external view returns (IMatchmaker);
}

/// @title Daily battles in four venues. In one of them, the Pit, the loser is burnt
/// @notice Three things hold:
/// 1. A token is burnt only if its owner staked it here for that very day.
/// 2. A result depends on the state at the lock and on the VRF word, and on nothing that a player does later.
///    The one exception is a word that is over `REFUND_AFTER` late.
/// 3. Nobody has a privilege here once `setStadium` has been called. The Stadium's operator keeps its own.
/// @dev The result is public before it is settled, and a loser could revoke an approval or sell the token by then.
/// So the Pit holds the tokens that it may burn. The collection and the Stadium are trusted, and no call reaches a
/// player's code.
contract Game is IGame {
    /// @param day The one day on which the token is at risk. So days can be settled in any order.
    struct Stake {
        address owner;
        uint72 day;
    }

    /// @param matches How many are settled, which is also the index of the next.
    struct Settlement {
        uint248 matches;
        bool done;
    }

    uint8 public constant VENUES = 4;
    uint8 public constant PIT = 3;

    /// @notice How long after its lock a day without a word holds the stakes.
    /// @dev Far past any time-out: whoever withholds a word must not get out of it before others can submit its proof.
    uint256 public constant REFUND_AFTER = 60 days;

    IBurnable public immutable token;
    address public immutable deployer;

    IDeployedStadium public stadium;
    IMatchmaker public matchmaker;

    /// @notice Wins belong to the token, so they go with it when it is sold.
    mapping(uint256 id => uint256) public wins;
    mapping(uint256 id => Stake) public stakes;
    mapping(uint256 day => mapping(uint8 venue => Settlement)) public settlements;

    event StadiumSet(address stadium);
    event Staked(uint256 indexed id, address indexed owner, uint256 indexed day);
    event Withdrawn(uint256 indexed id, address indexed owner);
    event Fought(uint256 indexed day, uint8 indexed venue, bytes32 indexed battleId, uint256 winner, uint256 loser);
    /// @notice A match in the Pit in which a token was not staked. Nobody wins it and nobody is burnt.
    event CalledOff(uint256 indexed day, bytes32 indexed battleId);

    error NotDeployer(address caller);
    error StadiumAlreadySet();
    error StadiumNamesAnotherGame(address game);
    error StadiumNamesAnotherToken(address token);
    error WrongVenueCount(uint256 count);
    error StadiumNotOpen();
    error NotStaker(uint256 id, address caller);
    error StakeAtRisk(uint256 id, uint256 day);
    error EmptyBatch();

    constructor(IBurnable token_) {
        token = token_;
        deployer = msg.sender;
    }

    /// @notice Completes the deployment, once. A Stadium names its game for good, so the game has to exist first.
    function setStadium(IDeployedStadium stadium_) external {
        require(msg.sender == deployer, NotDeployer(msg.sender));
        require(address(stadium) == address(0), StadiumAlreadySet());
        require(stadium_.game() == address(this), StadiumNamesAnotherGame(stadium_.game()));
        require(stadium_.token() == address(token), StadiumNamesAnotherToken(stadium_.token()));
        require(stadium_.venueCount() == VENUES, WrongVenueCount(stadium_.venueCount()));
        stadium = stadium_;
        matchmaker = stadium_.matchmaker();
        emit StadiumSet(address(stadium_));
    }

    /// @notice Takes the caller's tokens, which must be approved, and puts them in the Pit for the open day.
    function stake(uint256[] calldata ids) external {
        IStadium.Status memory status = stadium.status();
        // During the import the operator could still move staked tokens, and so pick their opponents.
        require(status.phase == IStadium.Phase.Open && !status.importing, StadiumNotOpen());
        for (uint256 i = 0; i < ids.length; ++i) _stake(ids[i], status.day);
    }

    /// @notice Gives staked tokens back: before their day is locked, or once they have survived it.
    function withdraw(uint256[] calldata ids) external {
        IStadium.Status memory status = stadium.status();
        for (uint256 i = 0; i < ids.length; ++i) _withdraw(ids[i], status);
    }

    /// @notice Settles a drawn venue's next matches, also after its day has timed out. Anyone may call it.
    /// @dev Nothing is caught and nothing reads `gasleft()`, so a call that lacks gas changes nothing.
    /// @param count The most matches to settle. It decides how far this call gets, never a result.
    /// @return done Whether the venue is settled. Further calls then do nothing.
    function settle(uint256 day, uint8 venue, uint256 count) external returns (bool done) {
        require(count != 0, EmptyBatch());
        Settlement memory before = settlements[day][venue];
        if (before.done) return true;

        // Reverts until the draw is complete, so the word below is the real one whenever there is a match.
        IMatchmaker.Matchup[] memory batch = matchmaker.matchesFrom(day, venue, before.matches, count);
        uint256 word = matchmaker.wordOf(day, venue).value;
        uint256 settled = before.matches + batch.length;
        done = settled == matchmaker.matchCount(day, venue);
        settlements[day][venue] = Settlement({matches: uint248(settled), done: done});

        for (uint256 i = 0; i < batch.length; ++i) _fight(day, venue, word, batch[i]);
        if (venue == PIT) _clearPit(day, batch, done);
    }

    /// @inheritdoc IGame
    function battlesDone(uint256 day) external view returns (bool) {
        for (uint8 venue = 0; venue < VENUES; ++venue) if (!settlements[day][venue].done) return false;
        return true;
    }

    function _stake(uint256 id, uint72 day) private {
        stakes[id] = Stake({owner: msg.sender, day: day});
        emit Staked(id, msg.sender, day);

        // Reverts unless the caller owns the token, so nobody can take over a stake.
        token.transferFrom(msg.sender, address(this), id);
        (bool enrolled, ) = stadium.venueOf(id);
        if (enrolled) stadium.move(PIT, _listOf(id));
        else stadium.enroll(PIT, _listOf(id));
    }

    function _withdraw(uint256 id, IStadium.Status memory status) private {
        Stake memory held = stakes[id];
        require(held.owner == msg.sender, NotStaker(id, msg.sender));
        bool isOpen = status.phase == IStadium.Phase.Open;
        require((isOpen && status.day == held.day) || _isOver(held.day), StakeAtRisk(id, held.day));
        delete stakes[id];
        emit Withdrawn(id, msg.sender);

        (bool enrolled, ) = stadium.venueOf(id);
        if (isOpen && enrolled) stadium.unenroll(_listOf(id));
        token.transferFrom(address(this), msg.sender, id);
    }

    function _fight(uint256 day, uint8 venue, uint256 word, IMatchmaker.Matchup memory matchup) private {
        // The Stadium lets any owner walk into the Pit. If that could win or give a win, it would pay not to stake.
        if (venue == PIT && !(_isStaked(matchup.playerOne, day) && _isStaked(matchup.playerTwo, day))) {
            emit CalledOff(day, matchup.battleId);
            return;
        }
        (uint256 winner, uint256 loser) = _battle(word, matchup);
        ++wins[winner];
        emit Fought(day, venue, matchup.battleId, winner, loser);
        if (venue == PIT) {
            delete stakes[loser];
            token.burn(loser);
        }
    }

    /// @dev A stake is for one day, so everyone leaves the Pit at the reopening: the burnt, the survivors, the bye.
    function _clearPit(uint256 day, IMatchmaker.Matchup[] memory batch, bool isLastBatch) private {
        // After a time-out they may stand elsewhere by now. Those who do not will leave with the next day's Pit.
        if (stadium.status().day != day) return;

        uint256[] memory leaving = new uint256[](2 * batch.length);
        for (uint256 i = 0; i < batch.length; ++i) {
            leaving[2 * i] = batch[i].playerOne;
            leaving[2 * i + 1] = batch[i].playerTwo;
        }
        if (leaving.length != 0) stadium.queueRemovals(leaving);
        if (!isLastBatch) return;
        (bool hasBye, uint256 bye) = matchmaker.byeOf(day, PIT);
        if (hasBye) stadium.queueRemovals(_listOf(bye));
    }

    function _isStaked(uint256 id, uint256 day) private view returns (bool) {
        return stakes[id].owner != address(0) && stakes[id].day == day;
    }

    /// @dev For a day that has been locked. Once its word has come, anyone can draw and settle it.
    function _isOver(uint256 day) private view returns (bool) {
        if (settlements[day][PIT].done) return true;
        bool hasWord = matchmaker.wordOf(day, PIT).answeredIn != 0;
        return !hasWord && block.timestamp >= stadium.dayRecord(day).lockedAt + REFUND_AFTER;
    }

    /// @dev A stand-in: a coin toss. A real rule may read only the word and what could not change after the lock.
    function _battle(
        uint256 word,
        IMatchmaker.Matchup memory matchup
    ) private pure returns (uint256 winner, uint256 loser) {
        bool firstWins = uint256(keccak256(abi.encode("battle", word, matchup.battleId))) % 2 == 0;
        return firstWins ? (matchup.playerOne, matchup.playerTwo) : (matchup.playerTwo, matchup.playerOne);
    }

    function _listOf(uint256 id) private pure returns (uint256[] memory ids) {
        ids = new uint256[](1);
        ids[0] = id;
    }
}
