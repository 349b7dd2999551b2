// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {ERC165} from "@openzeppelin/contracts/utils/introspection/ERC165.sol";
import {IGame} from "drawproof/contracts/interfaces/IGame.sol";
import {IGate} from "drawproof/contracts/interfaces/IGate.sol";
import {IMatchmaker} from "drawproof/contracts/interfaces/IMatchmaker.sol";
import {IOwners} from "drawproof/contracts/interfaces/IOwners.sol";
import {ISettlement} from "drawproof/contracts/interfaces/ISettlement.sol";
import {IStadium} from "drawproof/contracts/interfaces/IStadium.sol";

interface IBurnable is IERC721 {
    function burn(uint256 id) external;
}

/// @title Daily battles in four venues. In one of them, the Pit, the loser is burnt
/// @notice Three things hold:
/// 1. Only a staked token enters the Pit, and it is burnt only if its owner staked it for that very day.
/// 2. A result depends on the VRF word and on what was frozen before it was requested: the roster and its owners.
///    Nothing that a player does later changes it. The one exception is a word that is over `REFUND_AFTER` late.
/// 3. Nobody has a privilege here once `setStadium` has been called. The Stadium's operator keeps its own.
/// @dev The result is public before it is settled, and a loser could revoke an approval or sell the token by then.
/// So the Pit holds the tokens that it may burn. The collection and the Stadium are trusted, and no call reaches a
/// player's code.
contract Game is ISettlement, IGate, IOwners, ERC165 {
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

    IStadium public stadium;
    IMatchmaker public matchmaker;

    /// @notice Wins belong to the token, so they go with it when it is sold.
    mapping(uint256 id => uint256) public wins;
    mapping(uint256 id => Stake) public stakes;
    mapping(uint256 day => mapping(uint8 venue => Settlement)) public settlements;

    /// @dev The XOR that `_clearPit` has reached.
    mapping(uint256 day => uint256) private _unmatched;

    event StadiumSet(address stadium);
    event Staked(uint256 indexed id, address indexed owner, uint256 indexed day);
    event Withdrawn(uint256 indexed id, address indexed owner);
    event Fought(uint256 indexed day, uint8 indexed venue, bytes32 indexed battleId, uint256 winner, uint256 loser);
    /// @notice A match in the Pit in which a token has no stake for the day. Nobody wins it and nobody is burnt.
    event CalledOff(uint256 indexed day, bytes32 indexed battleId);

    error NotDeployer(address caller);
    error StadiumAlreadySet();
    error StadiumNamesAnotherGame(address game);
    error StadiumNamesAnotherToken(address token);
    error StadiumNamesAnotherGate(address gate);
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
    function setStadium(IStadium stadium_) external {
        require(msg.sender == deployer, NotDeployer(msg.sender));
        require(address(stadium) == address(0), StadiumAlreadySet());
        require(stadium_.game() == address(this), StadiumNamesAnotherGame(stadium_.game()));
        require(stadium_.gate() == address(this), StadiumNamesAnotherGate(stadium_.gate()));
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
    /// @param count The most matches to settle. It decides how far this call gets, never a result. Where the order is
    /// recomputed, a call pays for one replay of the draw whatever its count, so few large calls cost least.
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
        if (venue == PIT) _clearPit(day, before.matches, batch, done);
    }

    /// @inheritdoc ISettlement
    /// @dev A step is a match. A venue without one takes a step all the same, which closes it.
    function stepsLeft(uint256 day, uint8 venue) external view returns (uint256) {
        Settlement memory settlement = settlements[day][venue];
        if (settlement.done) return 0;
        uint256 matches = matchmaker.matchCount(day, venue);
        return matches == 0 ? 1 : matches - settlement.matches;
    }

    /// @inheritdoc IGame
    function battlesDone(uint256 day) external view returns (bool) {
        for (uint8 venue = 0; venue < VENUES; ++venue) if (!settlements[day][venue].done) return false;
        return true;
    }

    /// @inheritdoc IGate
    /// @dev A staked token is held here, so only `stake` can bring it to the Pit.
    function admits(uint8 venue, uint256 id) external view returns (bool) {
        return venue != PIT || stakes[id].owner != address(0);
    }

    /// @inheritdoc IOwners
    /// @dev To the collection, the whole Pit has one owner: this contract.
    function ownerOf(uint256 id) external view returns (address) {
        address staker = stakes[id].owner;
        return staker == address(0) ? token.ownerOf(id) : staker;
    }

    /// @dev A Stadium asks once, at its creation, whether its game is its gate too. A keeper asks whether to settle.
    function supportsInterface(bytes4 interfaceId) public view override returns (bool) {
        return
            interfaceId == type(ISettlement).interfaceId ||
            interfaceId == type(IGate).interfaceId ||
            super.supportsInterface(interfaceId);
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
        // A day that timed out leaves its tokens in the Pit, and a stake that was refunded leaves its match.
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
    /// `byeOf` would replay a recomputed draw again, and two replays may not fit in a transaction. Everyone but the bye
    /// is once in the roster and once in a match, so the XOR of both, taken batch by batch, ends as the bye.
    function _clearPit(uint256 day, uint256 firstMatch, IMatchmaker.Matchup[] memory batch, bool isLastBatch) private {
        // After a time-out they may stand elsewhere by now. Those who do not will leave with the next day's Pit.
        if (stadium.status().day != day) return;

        uint256 seats = 2 * batch.length;
        uint256[] memory leaving = stadium.lockedPlayers(day, PIT, 2 * firstMatch, isLastBatch ? seats + 1 : seats);
        uint256 unmatched = _unmatched[day];
        for (uint256 i = 0; i < seats; ++i) {
            uint256 player = i % 2 == 0 ? batch[i / 2].playerOne : batch[i / 2].playerTwo;
            unmatched ^= leaving[i] ^ player;
            leaving[i] = player;
        }
        // Only a roster with a bye has that one more.
        if (leaving.length > seats) leaving[seats] ^= unmatched;
        _unmatched[day] = isLastBatch ? 0 : unmatched;
        if (leaving.length != 0) stadium.queueRemovals(leaving);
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
