// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IMatchmaker} from "../../../contracts/interfaces/IMatchmaker.sol";
import {IStadium} from "../../../contracts/interfaces/IStadium.sol";
import {Rule, VrfSettings} from "../../../contracts/interfaces/Types.sol";

/// @dev The cheatcodes that these tests use. forge-std takes longer to compile than they take to run.
interface IVm {
    struct Log {
        bytes32[] topics;
        bytes data;
        address emitter;
    }

    function getCode(string calldata artifact) external view returns (bytes memory);
    function getNonce(address account) external view returns (uint64);
    function computeCreateAddress(address deployer, uint256 nonce) external pure returns (address);
    function prank(address sender) external;
    function roll(uint256 number) external;
    function warp(uint256 time) external;
    function recordLogs() external;
    function getRecordedLogs() external returns (Log[] memory);
}

IVm constant VM = IVm(address(uint160(uint256(keccak256("hevm cheat code")))));

error Broken(string rule);

/// @notice A Stadium, its Matchmaker and Chainlink's coordinator, from their artifacts: the bytes that are released.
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
    VrfSettings internal _vrf;

    constructor(bool withToken) {
        _deployOracle();
        _game = _deploy("TestGame.sol:TestGame", "");
        if (withToken) _token = _deploy("TestToken.sol:TestToken", "");

        address stadium = VM.computeCreateAddress(address(this), VM.getNonce(address(this)) + 1);
        bytes memory arguments = abi.encode(stadium, _coordinator, Rule.Uniform, 0, _vrf);
        _matchmaker = IMatchmaker(_deploy("contracts/Matchmaker.sol:Matchmaker", arguments));
        _must(_coordinator, abi.encodeWithSignature("addConsumer(uint256,address)", _vrf.subscriptionId, _matchmaker));

        IStadium.Config memory config;
        (config.operator, config.matchmaker) = (OPERATOR, address(_matchmaker));
        (config.token, config.game, config.venueNames) = (_token, _game, new string[](VENUES));
        (config.period, config.minOpenWindow, config.timeout) = (1 days, 1 hours, TIMEOUT);
        _stadium = IStadium(_deploy("contracts/Stadium.sol:Stadium", abi.encode(config)));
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

    function _deploy(string memory artifact, bytes memory arguments) private returns (address deployed) {
        bytes memory creation = bytes.concat(VM.getCode(artifact), arguments);
        assembly ("memory-safe") {
            deployed := create(0, add(creation, 32), mload(creation))
        }
        require(deployed != address(0), Broken("the contracts deploy"));
    }
}
