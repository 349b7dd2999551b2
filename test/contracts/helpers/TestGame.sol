// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {IGame} from "../../../contracts/interfaces/IGame.sol";

contract TestGame is IGame {
    enum Answer {
        No,
        Yes,
        Revert,
        Hang
    }

    Answer public answer;

    error Broken();

    function setAnswer(Answer answer_) external {
        answer = answer_;
    }

    function act(address target, bytes calldata call) external {
        Address.functionCall(target, call);
    }

    function battlesDone(uint256) external view returns (bool) {
        require(answer != Answer.Revert, Broken());
        while (answer == Answer.Hang) continue;
        return answer == Answer.Yes;
    }
}
