// TypeChain's factories parse their whole ABI at each use, which takes milliseconds. Here each is parsed once.
import { Contract, type ContractRunner, type Interface } from "ethers";

interface Factory<Abi extends Interface> {
  createInterface(): Abi;
}

const parsed = new WeakMap<Factory<Interface>, Interface>();

/** As the factory's `createInterface`. */
export function abiOf<Abi extends Interface>(factory: Factory<Abi>): Abi {
  if (!parsed.has(factory)) parsed.set(factory, factory.createInterface());
  return parsed.get(factory) as Abi;
}

/** As the factory's `connect`. */
export function contractAt<Connected>(
  factory: Factory<Interface> & { connect(address: string): Connected },
  address: string,
  runner: ContractRunner,
): Connected {
  return new Contract(address, abiOf(factory), runner) as Connected;
}
