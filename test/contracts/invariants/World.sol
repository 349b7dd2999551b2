// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Create2} from "@openzeppelin/contracts/utils/Create2.sol";
import {IMatchmaker} from "../../../contracts/interfaces/IMatchmaker.sol";
import {IStadium} from "../../../contracts/interfaces/IStadium.sol";
import {EventLevel, Order, Rule, VrfSettings} from "../../../contracts/interfaces/Types.sol";
import {FickleGate} from "./FickleGate.sol";

/// @dev The cheatcodes that these tests use. forge-std takes longer to compile than they take to run.
interface IVm {
    struct Log {
        bytes32[] topics;
        bytes data;
        address emitter;
    }

    function getCode(string calldata artifact) external view returns (bytes memory);
    function prank(address sender) external;
    function roll(uint256 number) external;
    function warp(uint256 time) external;
    function recordLogs() external;
    function getRecordedLogs() external returns (Log[] memory);
}

IVm constant VM = IVm(address(uint160(uint256(keccak256("hevm cheat code")))));

error Broken(string rule);

/// @notice A Stadium, its Matchmaker and Chainlink's coordinator, from their artifacts: the bytes that are released.
/// It has a gate, and starts by keeping apart the token's owners or, without a token, groups.
abstract contract World {
    uint8 internal constant VENUES = 2;
    uint32 internal constant TIMEOUT = 1 days;

    address internal constant OPERATOR = address(0xA1);
    address internal constant HOLDER = address(0xA2);
    address internal constant BUYER = address(0xA3);
    address internal constant STRANGER = address(0xA4);

    IStadium internal _stadium;
    IMatchmaker internal _matchmaker;
    address internal _coordinator;
    address internal _game;
    address internal _token;
    /// @dev The token, or a Groups contract.
    address internal _owners;
    FickleGate internal _gate = new FickleGate();
    VrfSettings internal _vrf;

    constructor(bool withToken) {
        VM.roll(1);
        VM.warp(1);
        _deployOracle();
        _game = _deploy("TestGame.sol:TestGame", "");
        if (withToken) _token = _deploy("TestToken.sol:TestToken", "");

        address creator = _deploy("contracts/Creator.sol:Creator", "");
        IStadium.Config memory config;
        bytes memory stadiumCode = bytes.concat(VM.getCode("contracts/Stadium.sol:Stadium"), abi.encode(config));
        address stadium = Create2.computeAddress(0, keccak256(stadiumCode), creator);
        _owners = withToken ? _token : _deploy("contracts/Groups.sol:Groups", abi.encode(stadium));
        _createMatchmaker(creator, stadium);

        (config.operator, config.matchmaker) = (OPERATOR, address(_matchmaker));
        (config.token, config.game, config.venueNames) = (_token, _game, new string[](VENUES));
        (config.period, config.minOpenWindow, config.timeout) = (1 days, 1 hours, TIMEOUT);
        _stadium = IStadium(_create(creator, stadiumCode, abi.encode(config, _gate)));
    }

    function _must(address target, bytes memory call) internal returns (bytes memory) {
        // solhint-disable-next-line avoid-low-level-calls
        (bool succeeded, bytes memory result) = target.call(call);
        require(succeeded, Broken("a call that must succeed does"));
        return result;
    }

    function _deployOracle() private {
        _coordinator = _deploy("VRFCoordinatorV2_5.sol:VRFCoordinatorV2_5", abi.encode(address(0)));
        string memory setConfig = "setConfig(uint16,uint32,uint32,uint32,int256,uint32,uint32,uint8,uint8)";
        _must(_coordinator, abi.encodeWithSignature(setConfig, 3, 2_500_000, 0, 0, 1, 0, 0, 0, 0));
        // No proof is made under this key, so it need not be a point of the curve.
        _must(_coordinator, abi.encodeWithSignature("registerProvingKey(uint256[2],uint64)", 1, 2, 1));
        uint256 id = abi.decode(_must(_coordinator, abi.encodeWithSignature("createSubscription()")), (uint256));
        _vrf = VrfSettings(keccak256(abi.encode(1, 2)), id, 100_000, 3, true);
    }

    function _createMatchmaker(address creator, address stadium) private {
        bytes memory code = bytes.concat(VM.getCode("contracts/Matchmaker.sol:Matchmaker"), new bytes(9 * 32));
        bytes memory settings = abi.encode(Rule.Uniform, EventLevel.Matches, Order.Stored, _owners, _vrf);
        _matchmaker = IMatchmaker(_create(creator, code, bytes.concat(abi.encode(stadium, _coordinator), settings)));
        _must(_coordinator, abi.encodeWithSignature("addConsumer(uint256,address)", _vrf.subscriptionId, _matchmaker));
    }

    function _create(address creator, bytes memory code, bytes memory arguments) private returns (address) {
        bytes32[] memory words = abi.decode(
            abi.encodePacked(uint256(32), arguments.length / 32, arguments),
            (bytes32[])
        );
        return abi.decode(_must(creator, abi.encodeWithSignature("create(bytes,bytes32[])", code, words)), (address));
    }

    function _deploy(string memory artifact, bytes memory arguments) private returns (address deployed) {
        bytes memory creation = bytes.concat(VM.getCode(artifact), arguments);
        assembly ("memory-safe") {
            deployed := create(0, add(creation, 32), mload(creation))
        }
        require(deployed != address(0), Broken("the contracts deploy"));
    }
}
