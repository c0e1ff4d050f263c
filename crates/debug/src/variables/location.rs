//! Where a variable is at one moment, by running its DWARF expression.

use super::frames::Call;
use super::object::{Byte, Object, Storage};
use super::{Inspector, StackFrame};
use crate::dwarf::gimli::{self, EvaluationResult, LittleEndian, Piece, ValueType};
use crate::dwarf::{Location, Number, Reader, Saved, Scope, TypeId, TypeKind, Unit, Variable};

/// An expression may loop, so it gets this many steps.
const MAX_STEPS: u32 = 500;
/// A variable that is not in memory in one piece is known up to this size.
const MAX_PIECED_BYTES: usize = 4096;
const TP: gimli::Register = gimli::Register(4);

/// The call that an expression takes its registers from, and the scope of that call's function.
type Context<'c> = Option<(&'c Call, Option<&'c Scope>)>;

impl Inspector<'_> {
    /// A variable of `frame`, or a global.
    pub(crate) fn locate(&self, variable: &Variable, frame: Option<&StackFrame>) -> Object {
        if frame.is_some() {
            self.has_read_machine.set(true);
        }
        let context = frame.map(|frame| self.call_of(frame));
        let storage = match &variable.location {
            Location::Constant(bytes) => {
                Some(Storage::pieces(bytes.iter().take(MAX_PIECED_BYTES).copied().map(Byte::Computed)))
            }
            location => {
                self.run(location, variable.unit, context).map(|pieces| self.storage(&pieces, context))
            }
        };
        Object::new(variable.type_id, storage.unwrap_or_else(|| Storage::pieces([])))
    }

    /// Gives nothing where the value is optimised out.
    fn run<'l>(
        &self,
        location: &'l Location,
        unit: Unit,
        context: Context,
    ) -> Option<Vec<Piece<Reader<'l>>>> {
        let bytes = match location {
            Location::Always(bytes) => &**bytes,
            Location::ByPc(list) => {
                let pc = context?.0.pc;
                &*list.iter().find(|(code, _)| code.contains(&pc))?.1
            }
            Location::Nowhere | Location::Constant(_) => return None,
        };
        let mut evaluation = gimli::Expression(Reader::new(bytes, LittleEndian)).evaluation(unit.encoding);
        evaluation.set_max_iterations(MAX_STEPS);
        let mut need = evaluation.evaluate().ok()?;
        loop {
            let typed = |base_type, bits: u64| typed_value(self.value_type(unit, base_type)?, bits);
            need = match need {
                EvaluationResult::Complete => return Some(evaluation.result()),
                EvaluationResult::RequiresMemory { address, size, base_type, .. } => {
                    let bits = self.read_memory(address as u32, size.into())?;
                    evaluation.resume_with_memory(typed(base_type, bits)?)
                }
                EvaluationResult::RequiresRegister { register, base_type } => {
                    let bits = context?.0.registers.get(register)?.value();
                    evaluation.resume_with_register(typed(base_type, bits.into())?)
                }
                EvaluationResult::RequiresFrameBase => {
                    evaluation.resume_with_frame_base(self.frame_base(context)?.into())
                }
                EvaluationResult::RequiresCallFrameCfa => {
                    evaluation.resume_with_call_frame_cfa(context?.0.frame_address?.into())
                }
                EvaluationResult::RequiresTls(offset) => {
                    let thread = self.machine.cpu().registers()[usize::from(TP.0)];
                    evaluation.resume_with_tls(thread.wrapping_add(offset as u32).into())
                }
                EvaluationResult::RequiresRelocatedAddress(address) => {
                    evaluation.resume_with_relocated_address(address)
                }
                EvaluationResult::RequiresIndexedAddress { index, .. } => {
                    let table = gimli::DebugAddr::from(Reader::new(&self.info().addresses, LittleEndian));
                    evaluation
                        .resume_with_indexed_address(table.get_address(4, unit.address_base, index).ok()?)
                }
                EvaluationResult::RequiresBaseType(base_type) => {
                    evaluation.resume_with_base_type(self.value_type(unit, base_type)?)
                }
                // Such as a value that a register had when the function was entered.
                _ => return None,
            }
            .ok()?;
        }
    }

    fn frame_base(&self, context: Context) -> Option<u32> {
        let (call, function) = context?;
        let function = function?;
        // With no function in its context, a damaged frame base cannot ask for itself.
        match self.run(&function.frame_base, function.unit, Some((call, None)))?.first()?.location {
            gimli::Location::Address { address } => Some(address as u32),
            gimli::Location::Register { register } => Some(call.registers.get(register)?.value()),
            _ => None,
        }
    }

    fn value_type(&self, unit: Unit, offset: gimli::UnitOffset) -> Option<ValueType> {
        if offset.0 == 0 {
            return Some(ValueType::Generic);
        }
        let found = self.info().types.get(Some(TypeId(unit.offset.checked_add(offset.0)?)))?;
        let encoding = match found.kind {
            TypeKind::Number(Number::Signed) => gimli::DW_ATE_signed,
            TypeKind::Number(Number::Float) => gimli::DW_ATE_float,
            _ => gimli::DW_ATE_unsigned,
        };
        ValueType::from_encoding(encoding, found.size?.into())
    }

    fn storage(&self, pieces: &[Piece<Reader>], context: Context) -> Storage {
        if let [Piece { size_in_bits: None, location: gimli::Location::Address { address }, .. }] = pieces {
            return Storage::Memory(*address as u32);
        }
        let mut bytes = Vec::new();
        for piece in pieces {
            let known = piece_bytes(piece, context);
            let size = match piece.size_in_bits {
                None => known.len(),
                Some(bits) if bits.is_multiple_of(8) => (bits / 8).min(MAX_PIECED_BYTES as u64) as usize,
                // What follows a piece of single bits is off the byte grid.
                Some(_) => break,
            };
            bytes.extend(known.into_iter().chain(std::iter::repeat(Byte::OptimisedOut)).take(size));
            if bytes.len() >= MAX_PIECED_BYTES {
                break;
            }
        }
        Storage::pieces(bytes)
    }
}

fn typed_value(value_type: ValueType, bits: u64) -> Option<gimli::Value> {
    match value_type {
        ValueType::Generic => Some(gimli::Value::Generic(bits)),
        _ => gimli::Value::parse(value_type, Reader::new(&bits.to_le_bytes(), LittleEndian)).ok(),
    }
}

/// The first bytes of a piece, as far as they are known.
fn piece_bytes(piece: &Piece<Reader>, context: Context) -> Vec<Byte> {
    let computed = |bytes: &[u8]| bytes.iter().take(MAX_PIECED_BYTES).copied().map(Byte::Computed).collect();
    let in_memory = |address: u32, size: u64| {
        (0..size.min(MAX_PIECED_BYTES as u64) as u32)
            .map(|at| Byte::Memory(address.wrapping_add(at)))
            .collect()
    };
    match piece.location {
        _ if piece.bit_offset.is_some_and(|offset| offset != 0) => Vec::new(),
        gimli::Location::Address { address } => {
            in_memory(address as u32, piece.size_in_bits.unwrap_or(0) / 8)
        }
        gimli::Location::Register { register } => match context.and_then(|it| it.0.registers.get(register)) {
            Some(Saved::InRegister { number, .. }) => {
                (0..4).map(|byte| Byte::Register { number, byte }).collect()
            }
            Some(Saved::InMemory { address, .. }) => in_memory(address, 4),
            Some(Saved::Computed(value)) => computed(&value.to_le_bytes()),
            None => Vec::new(),
        },
        gimli::Location::Value { value: gimli::Value::F32(value) } => computed(&value.to_le_bytes()),
        gimli::Location::Value { value: gimli::Value::F64(value) } => computed(&value.to_le_bytes()),
        gimli::Location::Value { value } => {
            value.to_u64(u32::MAX.into()).map_or(Vec::new(), |bits| computed(&bits.to_le_bytes()))
        }
        gimli::Location::Bytes { value } => computed(value.slice()),
        gimli::Location::Empty | gimli::Location::ImplicitPointer { .. } => Vec::new(),
    }
}
