// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title BLS signatures on BLS12-381, with the signature in G1 and the key in G2
/// @notice Points are as EIP-2537 encodes them: each element of the field takes two words, the first half zeros.
/// @dev The precompiles refuse an element that is not below the modulus, a point that is not on the curve and, in the
/// pairing, one that is not in the subgroup. So a message has exactly one signature that passes under a key.
library Bls {
    address private constant MODEXP = address(0x05);
    address private constant G1_ADD = address(0x0b);
    address private constant PAIRING_CHECK = address(0x0f);
    address private constant MAP_TO_G1 = address(0x10);

    /// @dev RFC 9380's domain separation tag for this scheme, and then its length.
    bytes private constant DOMAIN = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_\x2b";

    uint256 private constant MODULUS_HIGH = 0x1a0111ea397fe69a4b1ba7b6434bacd7;
    uint256 private constant MODULUS_LOW = 0x64774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab;

    /// @dev (modulus - 1) / 2.
    uint256 private constant HALF_HIGH = MODULUS_HIGH >> 1;
    uint256 private constant HALF_LOW = (1 << 255) | (MODULUS_LOW >> 1);

    uint128 private constant COMPRESSED_FLAG = 1 << 127;
    uint128 private constant LARGER_Y_FLAG = 1 << 125;

    bytes private constant NEGATED_G2_GENERATOR =
        hex"00000000000000000000000000000000024aa2b2f08f0a91260805272dc51051"
        hex"c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"
        hex"0000000000000000000000000000000013e02b6052719f607dacd3a088274f65"
        hex"596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"
        hex"000000000000000000000000000000000d1b3cc2c7027888be51d9ef691d77bc"
        hex"b679afda66c73f17f9ee3837a55024f78c71363275a75d75d86bab79f74782aa"
        hex"0000000000000000000000000000000013fa4d4a0ad8b1ce186ed5061789213d"
        hex"993923066dddaf1040bc3ff59f825c78df74f2d75467e25e0f55f8a00fa030ed";

    /// @notice The chain lacks it, or the call had too little gas.
    error PrecompileFailed(address precompile);

    /// @notice Whether e(signature, generator) = e(hash of the message, key).
    /// @dev For a point that it refuses, the precompile takes all the gas that it is given.
    function verify(uint256[8] memory key, bytes32 message, uint256[4] memory signature) internal view returns (bool) {
        // The precompile takes zeros for the point at infinity, which a key at infinity would accept for any message.
        if (signature[0] | signature[1] | signature[2] | signature[3] == 0) return false;
        // solhint-disable-next-line avoid-low-level-calls
        (bool succeeded, bytes memory result) = PAIRING_CHECK.staticcall(
            abi.encodePacked(signature, NEGATED_G2_GENERATOR, hashToCurve(message), key)
        );
        return succeeded && result.length == 32 && abi.decode(result, (uint256)) == 1;
    }

    /// @notice RFC 9380's hash_to_curve, of the suite BLS12381G1_XMD:SHA-256_SSWU_RO_.
    /// @dev The precompile clears the cofactor of each point, which gives the same sum as clearing it afterwards.
    function hashToCurve(bytes32 message) internal view returns (bytes memory point) {
        // expand_message_xmd, for 128 bytes.
        bytes32 b0 = sha256(abi.encodePacked(bytes32(0), bytes32(0), message, uint16(128), uint8(0), DOMAIN));
        bytes32 b1 = _expand(b0, 1);
        bytes32 b2 = _expand(b0 ^ b1, 2);
        bytes32 b3 = _expand(b0 ^ b2, 3);
        bytes32 b4 = _expand(b0 ^ b3, 4);
        return _run(G1_ADD, bytes.concat(_mapToCurve(b1, b2), _mapToCurve(b3, b4)), 128);
    }

    /// @notice The 48 bytes in which drand publishes a signature. It must have passed `verify`.
    function compress(uint256[4] memory signature) internal pure returns (bytes memory) {
        bool hasLargerY = signature[2] > HALF_HIGH || (signature[2] == HALF_HIGH && signature[3] > HALF_LOW);
        uint128 flags = COMPRESSED_FLAG | (hasLargerY ? LARGER_Y_FLAG : 0);
        return abi.encodePacked(flags | uint128(signature[0]), signature[1]);
    }

    function _expand(bytes32 previous, uint8 index) private pure returns (bytes32) {
        return sha256(abi.encodePacked(previous, index, DOMAIN));
    }

    function _mapToCurve(bytes32 high, bytes32 low) private view returns (bytes memory) {
        // The lengths of base, exponent and modulus, and then those three: the base to the power of one.
        bytes memory reduction = abi.encodePacked(
            [uint256(64), 1, 64],
            [high, low],
            uint8(1),
            [MODULUS_HIGH, MODULUS_LOW]
        );
        return _run(MAP_TO_G1, _run(MODEXP, reduction, 64), 128);
    }

    /// @dev A call to a precompile that the chain lacks succeeds, and returns nothing.
    function _run(address precompile, bytes memory input, uint256 length) private view returns (bytes memory output) {
        bool succeeded;
        // solhint-disable-next-line avoid-low-level-calls
        (succeeded, output) = precompile.staticcall(input);
        require(succeeded && output.length == length, PrecompileFailed(precompile));
    }
}
